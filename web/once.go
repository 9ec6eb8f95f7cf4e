package web

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/forms"
)

// Each form that a page shows is given a token. A form that comes again, with the same token
// and the same content, is a repeat: it does nothing, and gets the answer that the first got.

const (
	tokenField = "once"
	// Of a longer answer, only the fact that there was one is kept.
	maxAnswerBytes = 256 << 10
	// repeatMark is the place in the "messages" template for repeatNote.
	repeatMark = `<template id="repeat"></template>`
	repeatNote = `<p class="banner" id="repeat">That form had been sent already, so nothing was done a second time.</p>`
)

// withTokens copies a page, with a token in each form. It starts with the time, for isOutdated.
func withTokens(page []byte) []byte {
	token := fmt.Appendf(nil, `<input type="hidden" name="%s" value="%d-%s">`, tokenField, db.Now(), rand.Text())
	// Templates escape users' text, so this finds only their own markup.
	opening := []byte("<form ")
	marked := make([]byte, 0, len(page)+len(token)*bytes.Count(page, opening))
	for {
		start := bytes.Index(page, opening)
		if start < 0 {
			return append(marked, page...)
		}
		end := start + len(opening) + bytes.IndexByte(page[start+len(opening):], '>') + 1
		marked = append(marked, page[:end]...)
		if bytes.Contains(page[start:end], []byte(` method="post"`)) {
			marked = append(marked, token...)
		}
		page = page[end:]
	}
}

func withRepeatNote(page []byte) []byte {
	return bytes.Replace(page, []byte(repeatMark), []byte(repeatNote), 1)
}

var (
	errOutdated = fault.New(fault.Conflict, "That page was more than %s old, so nothing was done. Check this one, and send it again.",
		duration.Format(db.FormLifetime))
	errAnswerLost = fault.New(fault.Conflict,
		"That form had been sent already, and its answer is not kept. Nothing was done a second time. The audit log has what it did.")
)

// isOutdated reports a form so old that its first answer may have been swept.
func (v *visit) isOutdated() bool {
	digits, _, _ := strings.Cut(v.Field(tokenField), "-")
	shownAt, err := strconv.ParseInt(digits, 10, 64)
	return err == nil && db.Now().Sub(db.Time(shownAt)) > db.FormLifetime
}

// takeTurn waits while the same form is being answered.
func (v *visit) takeTurn() (*forms.Turn, error) {
	digest := sha256.New()
	// A file gets a new path each time that it is sent.
	fields := strings.NewReplacer(v.storedFiles...).Replace(v.r.Form.Encode())
	fmt.Fprintln(digest, v.r.URL.RequestURI(), fields)
	if err := v.copyUploads(digest); err != nil {
		return nil, err
	}
	return v.site.answers.Begin(digest.Sum(nil))
}

// once answers a form with act, or a repeat with the first answer. A request with no token came from no page, and is never a repeat.
func (v *visit) once(act func() error) error {
	if v.Field(tokenField) == "" {
		return act()
	}
	turn, err := v.takeTurn()
	if err != nil {
		return err
	}
	defer turn.End()
	if first, err := turn.First(); err == nil {
		return v.repeat(first)
	} else if !errors.Is(err, db.ErrNotFound) {
		return err
	}
	answer := forms.Answer{UserID: v.User.ID}
	isStranger := answer.UserID == ""
	// This comes first, so that not even a crash lets the form act twice. A stranger's must cost no write unless it succeeds.
	if !isStranger {
		if err := turn.Keep(v.Workspace.ID, answer); err != nil {
			return err
		}
	}
	recorded := &recorder{ResponseWriter: v.w}
	v.w = recorded
	if err := act(); err != nil {
		v.fail(err)
	}
	switch {
	case isStranger && recorded.status >= http.StatusBadRequest:
	case v.changedNothing:
		err = turn.Forget()
	case len(recorded.body) <= maxAnswerBytes:
		answer.Status = recorded.status
		answer.Header = recorded.Header()
		answer.Body = recorded.body
		err = turn.Keep(v.Workspace.ID, answer)
	}
	if err != nil {
		v.site.Logger.Error("could not keep a form's answer", "request_id", v.origin.RequestID, "error", err)
	}
	return nil
}

// repeat gives the first answer again, to the same person.
func (v *visit) repeat(first forms.Answer) error {
	isTheirs := first.UserID == v.User.ID || v.changesLogin(first)
	if !isTheirs || first.Status == 0 {
		return errAnswerLost
	}
	if v.carriesUsedCode(first.Header.Get("Location")) {
		v.Notice.Text = "The client is connected already. You can close this page."
		return v.renderAlone("error", "Connected")
	}
	maps.Copy(v.w.Header(), first.Header)
	if first.Status == http.StatusSeeOther {
		v.setCookie(repeatCookie, "1", noticeLifetime)
	}
	v.w.WriteHeader(first.Status)
	_, _ = v.w.Write(withRepeatNote(first.Body)) // the browser has gone
	return nil
}

// changesLogin reports the answer to a form that ended the login which it was sent with. Such a form holds the password.
func (v *visit) changesLogin(first forms.Answer) bool {
	return slices.ContainsFunc(first.Header.Values("Set-Cookie"), func(line string) bool {
		return strings.HasPrefix(line, v.site.cookie+loginCookie+"=")
	})
}

// recorder keeps a copy of the answer that passes through it.
type recorder struct {
	http.ResponseWriter
	status int
	body   []byte
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(content []byte) (int, error) {
	r.body = append(r.body, content...)
	return r.ResponseWriter.Write(content)
}

// Unwrap is for http.ResponseController.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
