// Package googlebusinesstest is a strict fake of the Business Profile APIs.
package googlebusinesstest

import (
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/google/googletest"
	"postern/platforms/networks/googlebusiness"
)

// Fixture connects a location to a new Fake.
func Fixture() platformtest.Fixture {
	return googletest.Fixture(googlebusiness.Network, func() platformtest.Fake { return New() })
}

// Cases has one post of each type.
func Cases(t testing.TB) []platformtest.Case {
	photo := platformtest.WithMedia("Rye is back", platformtest.Image(t, 640, 480))
	photo.Options = platforms.Options{}.With("button", "order").With("button_url", "https://bakery.example/order")
	event := platformtest.Text("Learn to shape a loaf")
	event.Title = "Bread class"
	event.Options = platforms.Options{}.With("type", "event").With("starts", "2027-03-04T09:00").With("ends", "2027-03-04T12:30").With("button", "call")
	offer := platformtest.Text("Two loaves for one")
	offer.Title = "Spring offer"
	offer.Options = platforms.Options{}.With("type", "offer").With("starts", "2027-03-04").With("ends", "2027-03-11").With("language", "en-IE").
		With("coupon_code", "SPRING").With("redeem_url", "https://bakery.example/spring").With("terms", "One to a customer.")
	return []platformtest.Case{
		{Name: "text", Post: platformtest.Text("Oat bread today")},
		{Name: "photo and button", Post: photo}, {Name: "event", Post: event}, {Name: "offer", Post: offer},
	}
}
