// Package mail sends plain text through the operator's mail server.
package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"

	"postern/internal/lib/fault"
)

// Server is a mail server, and how to sign in there.
type Server struct {
	host, user, password, from string
	port                       int
	security                   security
}

type security int

const (
	startTLS security = iota
	implicitTLS
	noTLS
)

const example = "smtp://USER:PASSWORD@mail.example:587?from=postern@bakery.example"

// ParseServer reads the smtp_url setting, and gives nil for "". No refusal repeats the text, which holds a password.
func ParseServer(text string) (*Server, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return nil, fault.New(fault.Invalid, "That is not a mail server's URL. Write it like %s, "+
			"with any / ? # or %% in the password as %%2F %%3F %%23 or %%25.", example)
	}
	server := &Server{host: u.Hostname(), user: u.User.Username()}
	server.password, _ = u.User.Password()
	// In an address, a plus sign is not a space.
	query, err := url.ParseQuery(strings.ReplaceAll(u.RawQuery, "+", "%2B"))
	plain := query.Get("tls") == "off"
	server.from = cmp.Or(query.Get("from"), server.user)
	query.Del("from")
	if plain {
		query.Del("tls")
	}
	if err != nil || len(query) > 0 {
		return nil, fault.New(fault.Invalid, "The URL's query may have only from=ADDRESS and tls=off.")
	}
	var usualPort string
	switch {
	// Port 465 never offers STARTTLS (RFC 8314), and providers give it without a scheme.
	case !plain && (u.Scheme == "smtps" || u.Scheme == "smtp" && u.Port() == "465"):
		server.security, usualPort = implicitTLS, "465"
	case u.Scheme != "smtp":
		return nil, fault.New(fault.Invalid, "The URL must start with smtp://, or with smtps:// for TLS from the start. Write it like %s.", example)
	case plain && server.user != "":
		return nil, fault.New(fault.Invalid, "With tls=off the password would be sent in the clear. Leave out one or the other.")
	case plain:
		server.security, usualPort = noTLS, "25"
	default:
		server.security, usualPort = startTLS, "587"
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), usualPort), 10, 16)
	if err != nil || port == 0 {
		return nil, fault.New(fault.Invalid, "The URL's port must be from 1 to 65535.")
	}
	server.port = int(port)
	if _, err := mail.ParseAddress(server.from); err != nil {
		return nil, fault.New(fault.Invalid, "The URL names no sender's address. End it like ?from=postern@bakery.example.")
	}
	return server, nil
}

// Recipient reads one address, with or without mailto: before it.
func Recipient(text string) (string, error) {
	if u, err := url.Parse(text); err == nil && u.Scheme == "mailto" && u.RawQuery == "" {
		text, _ = url.PathUnescape(u.Opaque) // a bad escape leaves nothing, which is refused below
	}
	address, err := mail.ParseAddress(text)
	if err != nil {
		return "", fault.New(fault.Invalid, "That is not one e-mail address. Write it like mailto:owner@bakery.example, and add each person apart.")
	}
	return address.Address, nil
}

// Send delivers one message to the server. Its error is fit to show.
func (s *Server) Send(ctx context.Context, to, subject, text string) error {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(s.from), message.To(to)); err != nil {
		return err
	}
	message.Subject(subject)
	message.SetBodyString(gomail.TypeTextPlain, text)
	// It keeps out-of-office replies away (RFC 3834).
	message.SetGenHeader("Auto-Submitted", "auto-generated")

	client, err := gomail.NewClient(s.host, s.options()...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	// A server that has taken the mail may still hang up before it says goodbye.
	if err == nil || message.IsDelivered() {
		return nil
	}
	reason := err.Error()
	// The library has no value for this error.
	if strings.Contains(reason, "does not support STARTTLS") {
		return fmt.Errorf("%s offers no STARTTLS, so no mail was sent. Start smtp_url with smtps:// if the server has TLS on another port, "+
			"or add tls=off to its query for a relay on your own network", s.host)
	}
	if s.password != "" {
		reason = strings.ReplaceAll(reason, s.password, "(hidden)")
	}
	return fmt.Errorf("%s did not take the mail: %s", s.host, fault.Clip(reason, 300))
}

func (s *Server) options() []gomail.Option {
	options := []gomail.Option{gomail.WithPort(s.port)}
	switch s.security {
	case implicitTLS:
		options = append(options, gomail.WithSSL())
	case noTLS:
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	case startTLS:
		options = append(options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	}
	if s.user != "" {
		options = append(options,
			gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover), gomail.WithUsername(s.user), gomail.WithPassword(s.password))
	}
	return options
}
