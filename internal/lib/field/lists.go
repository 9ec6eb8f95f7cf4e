package field

// The filters of a list.
var (
	From   = named("from", "from", "the start")
	To     = named("to", "to", "the end")
	After  = named("after", "after", "the page")
	Status = named("status", "status", "the status")
)
