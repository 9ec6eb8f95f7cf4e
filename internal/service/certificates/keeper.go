// Package certificates gets a host's TLS certificate from an ACME authority, and renews it.
//
// It does not use autocert, which hides why an order failed and says nothing when a renewal does.
package certificates

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
)

// DefaultAuthority is Let's Encrypt's directory.
const DefaultAuthority = acme.LetsEncryptURL

// Keeper keeps one host's certificate valid.
type Keeper struct {
	Folder *folder.Folder
	Host   string
	// Authority is the URL of an ACME directory.
	Authority string
	Client    *http.Client
	Logger    *slog.Logger

	current atomic.Pointer[tls.Certificate]
	// proof is shown to the authority while it checks that the host is this server.
	proof atomic.Pointer[tls.Certificate]
}

// TLSConfig offers no HTTP/2, in which one connection could hold hundreds of requests and so escape the limit on connections.
func (k *Keeper) TLSConfig() *tls.Config {
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1", acme.ALPNProto}, GetCertificate: k.choose}
}

// choose never orders a certificate, so strangers cannot use up the authority's limits.
func (k *Keeper) choose(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if !strings.EqualFold(strings.TrimSuffix(hello.ServerName, "."), k.Host) {
		return nil, errors.New("the client asked for another host")
	}
	chosen := k.current.Load()
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		chosen = k.proof.Load()
	}
	if chosen == nil {
		return nil, errors.New("there is no certificate yet")
	}
	return chosen, nil
}

// Let's Encrypt allows a host five failures an hour. These waits leave a person some for a restart.
const (
	firstRetry = 5 * time.Minute
	lastRetry  = time.Hour
)

// Keep works until ctx ends. It outlasts any failure, since posts must go out meanwhile.
func (k *Keeper) Keep(ctx context.Context) {
	var told time.Time
	for failures := 0; ctx.Err() == nil; {
		if wait := k.untilRenewal(); wait > 0 {
			// A long sleep would miss a suspended machine's clock.
			duration.Sleep(ctx, min(wait, time.Hour))
			continue
		}
		issued, err := k.renew(ctx)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			failures = 0
			told = time.Time{}
			k.Folder.PutTrouble(folder.Certificate, "")
			k.Logger.Info("got a certificate", "host", k.Host, "until", issued.Leaf.NotAfter)
			// With a wrong clock, a new certificate could seem due at once.
			duration.Sleep(ctx, min(lifetime(issued)/2, 3*duration.Day))
			continue
		}
		asked, _ := acme.RateLimit(err)
		wait := max(duration.Backoff(firstRetry, lastRetry, failures), asked).Round(time.Second)
		failures++
		trouble := k.describe(err)
		k.Folder.PutTrouble(folder.Certificate, trouble)
		k.Logger.Error("no certificate", "reason", trouble, "next_try", "in "+duration.Format(wait)+", or when serve is started again")
		if time.Since(told) > duration.Day && k.tell(trouble) {
			told = time.Now()
		}
		duration.Sleep(ctx, wait)
	}
}

func lifetime(c *tls.Certificate) time.Duration { return c.Leaf.NotAfter.Sub(c.Leaf.NotBefore) }

// untilRenewal leaves a third of a certificate's life in which to mend whatever stops its renewal.
func (k *Keeper) untilRenewal() time.Duration {
	current := k.current.Load()
	if current == nil {
		return 0
	}
	return time.Until(current.Leaf.NotAfter) - lifetime(current)/3
}

func (k *Keeper) renew(ctx context.Context) (*tls.Certificate, error) {
	issued, err := k.order(ctx)
	if err != nil {
		return nil, err
	}
	k.current.Store(issued)
	if err := k.store(issued); err != nil {
		k.Logger.Error("the certificate is in use but could not be stored, so the next start orders another", "error", err)
	}
	return issued, nil
}

func (k *Keeper) describe(err error) string {
	current := k.current.Load()
	if current == nil {
		return fmt.Sprintf("%s has no certificate, so nobody can reach it by HTTPS. %s", k.Host, explain(k.Host, err))
	}
	end := current.Leaf.NotAfter.UTC().Format(time.DateOnly)
	return fmt.Sprintf("The certificate of %s, whose last day is %s, could not be renewed. %s", k.Host, end, explain(k.Host, err))
}

func (k *Keeper) tell(trouble string) bool {
	err := k.Folder.Store.Write(func(tx *db.Tx) error {
		return alerts.TellOperator(tx, alerts.CertificateFailed, alerts.Data{ErrorMessage: trouble}, trouble)
	})
	if err != nil {
		k.Logger.Error("the alert about the certificate could not be stored", "error", err)
	}
	return err == nil
}
