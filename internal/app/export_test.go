package app

// Declared lists every operation.
func Declared() []*Spec { return declared }
