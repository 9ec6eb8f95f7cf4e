// Package whatsapp connects a business phone number of the WhatsApp Cloud API, for the portal's tools.
package whatsapp

import (
	"cmp"
	"context"
	"strings"

	"postern/platforms"
	"postern/platforms/meta"
)

// Network is WhatsApp.
var Network = &platforms.Network{
	Name:     "whatsapp",
	Label:    "WhatsApp",
	Mark:     "Wa",
	Color:    "#1c7c3c",
	Note:     "WhatsApp sends messages and takes no posts. Use the whatsapp_ tools of the portal.",
	Settings: []platforms.Setting{meta.Version},
	Steps: "In Meta's business settings, " +
		"make a system user and a token for it with whatsapp_business_messaging and whatsapp_business_management. " +
		"The token on the app's API Setup page lasts only hours, but that page shows the phone number id.",
	Asks: []platforms.Ask{
		{Field: platforms.FieldHandle, Prompt: "Phone number id (not the number)"},
		{Field: platforms.FieldToken, Prompt: "System user access token"},
	},
	Identify: identify,
	Rules:    platforms.Rules{}.ForAll,
}

func identify(ctx context.Context, s *platforms.Actor) ([]platforms.Identity, error) {
	id := s.Account.Handle
	if id == "" || strings.Trim(id, "0123456789") != "" {
		return nil, platforms.Errorf(platforms.Refused,
			"The handle must be the phone number id, which is all digits and is not the number. The app's API Setup page shows it.")
	}
	var number, name string
	reply := &platforms.Members{"display_phone_number": &number, "verified_name": &name}
	if err := meta.API(s).Get(ctx, meta.Path(id), meta.Fields("display_phone_number,verified_name"), reply); err != nil {
		return nil, err
	}
	// The handle stays the id, since that is what connecting again needs.
	account := platforms.Account{RemoteID: id, Handle: id, Name: cmp.Or(strings.TrimSpace(name+" "+number), id)}
	return s.Identities(account), nil
}
