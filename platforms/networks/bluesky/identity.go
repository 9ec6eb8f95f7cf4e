package bluesky

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/platforms"
)

// document is a DID document.
type document struct {
	AlsoKnownAs []string `json:"alsoKnownAs"`
	Services    []struct {
		ID string `json:"id"`
		// Other kinds of service may give an object.
		Endpoint any `json:"serviceEndpoint"`
	} `json:"service"`
}

func (d document) server() string {
	for _, service := range d.Services {
		if address, ok := service.Endpoint.(string); ok && strings.HasSuffix(service.ID, "#atproto_pds") {
			return address
		}
	}
	return ""
}

// resolveHandle returns "" for a handle that is nobody's. Older servers say
// so with InvalidRequest, not HandleNotFound, so the status decides.
func resolveHandle(ctx context.Context, api platforms.API, handle string) (did string, err error) {
	request := platforms.Request{Path: "com.atproto.identity.resolveHandle", Query: platforms.Values("handle", handle), Anonymous: true}
	reply, err := api.Do(ctx, request, platforms.Member("did", &did))
	if reply.Has(http.StatusBadRequest) {
		return "", nil
	}
	return did, api.Session.Expect(err, "account id", did != "")
}

// findServer looks up the server that hosts a handle or DID.
func findServer(ctx context.Context, s *platforms.Session, who string) (string, error) {
	did := who
	if !strings.HasPrefix(who, "did:") {
		if who == "" || handlePattern().FindString(who) != who {
			return "", platforms.Errorf(platforms.Refused, "%s is not a Bluesky handle. "+
				"Give the whole handle, such as bakery.bsky.social.", fault.Quote(who)).Then(advice.NameServer)
		}
		var err error
		if did, err = resolveHandle(ctx, xrpc(s, s.Setting(appViewSetting)), who); err != nil {
			return "", err
		}
		if did == "" {
			return "", platforms.Errorf(platforms.Refused, "Bluesky has no account %s. Check the handle.", who).Then(advice.NameServer)
		}
	}
	doc, err := readDocument(ctx, s, did)
	if err != nil {
		return "", err
	}
	// The password goes to this server, so the account must claim the handle in return.
	claimed := did == who || slices.ContainsFunc(doc.AlsoKnownAs, func(name string) bool { return strings.EqualFold(name, "at://"+who) })
	if !claimed || doc.server() == "" {
		return "", platforms.Errorf(platforms.Refused, "The server of %s could not be established.", who).Then(advice.NameServer)
	}
	return doc.server(), nil
}

func readDocument(ctx context.Context, s *platforms.Session, did string) (document, error) {
	api := platforms.API{Session: s}
	address := strings.TrimRight(s.Setting(plcSetting), "/") + "/" + url.PathEscape(did)
	if host, web := strings.CutPrefix(did, "did:web:"); web {
		api.Client, address = s.Guarded, "https://"+url.PathEscape(host)+"/.well-known/did.json"
	}
	var doc document
	_, err := api.Do(ctx, platforms.Request{Path: address, Anonymous: true}, &doc)
	return doc, err
}

// serverAddress accepts a server with or without its scheme.
func serverAddress(given string) (string, error) {
	u, valid := platforms.ParseServer(given)
	if !valid || strings.Trim(u.Path, "/") != "" {
		return "", platforms.Errorf(platforms.Refused,
			"The server's address is invalid. Write it like https://pds.example.com, with no path.")
	}
	return u.Scheme + "://" + strings.ToLower(u.Host), nil
}
