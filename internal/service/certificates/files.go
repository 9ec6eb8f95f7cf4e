package certificates

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"postern/internal/service/folder"
)

const (
	dirName     = "certificates"
	accountFile = "account.key"
)

// file keeps each authority's apart, so that a trial's certificate is never served in earnest.
func (k *Keeper) file(name string) string {
	authority := "authority"
	if u, err := url.Parse(k.Authority); err == nil {
		authority = strings.ReplaceAll(u.Host, ":", "_")
	}
	return filepath.Join(k.Folder.Dir, dirName, authority, name)
}

// Load takes up the stored certificate. If that is missing or damaged, Keep orders one.
func (k *Keeper) Load() {
	text, _ := os.ReadFile(k.file(k.Host + ".pem")) // no text is no certificate
	if stored, err := k.decode(text); err == nil {
		k.current.Store(stored)
	}
}

func (k *Keeper) store(c *tls.Certificate) error {
	text, err := encode(c.PrivateKey, c.Certificate)
	if err != nil {
		return err
	}
	return folder.ReplaceFile(k.file(k.Host+".pem"), text)
}

// accountKey makes another if the stored one is missing or damaged. An account costs nothing.
func (k *Keeper) accountKey() (*ecdsa.PrivateKey, error) {
	text, err := os.ReadFile(k.file(accountFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, sound := parsed.(*ecdsa.PrivateKey); sound {
			return key, nil
		}
	}
	key, err := newKey()
	if err != nil {
		return nil, err
	}
	if text, err = encode(key, nil); err != nil {
		return nil, err
	}
	return key, folder.ReplaceFile(k.file(accountFile), text)
}

func encode(key crypto.PrivateKey, chain [][]byte) ([]byte, error) {
	encodedKey, err := x509.MarshalPKCS8PrivateKey(key)
	text := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encodedKey})
	for _, certificate := range chain {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})...)
	}
	return text, err
}

// decode checks that the certificate is the key's and the host's.
func (k *Keeper) decode(text []byte) (*tls.Certificate, error) {
	certificate, err := tls.X509KeyPair(text, text)
	if err != nil {
		return nil, err
	}
	return &certificate, certificate.Leaf.VerifyHostname(k.Host)
}
