package jsonargs

import "slices"

// Flatten puts the members of a property that is an object in that property's place.
// It stands in for embedding, which Go does not allow of a type parameter.
func (s *Schema) Flatten(name string) {
	at := s.Index(name)
	outer := s.Properties[at]
	for i, inner := range outer.Properties {
		outer.Properties[i].field = slices.Concat(outer.field, inner.field)
	}
	s.Properties = slices.Replace(s.Properties, at, at+1, outer.Properties...)
	s.Required = append(s.Required, outer.Required...)
}
