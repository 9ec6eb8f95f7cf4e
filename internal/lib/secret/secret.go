// Package secret encrypts credentials and signs links with the data folder's key.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const keySize = 32

// Key is the content of secret.key, ready for use.
type Key struct {
	aead    cipher.AEAD
	signing []byte
}

// NewKeyText makes the text of a new key file.
func NewKeyText() string { return RandomHex(keySize) + "\n" }

// ParseKey reads the text of a key file.
func ParseKey(text string) (*Key, error) {
	master, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(master) != keySize {
		return nil, errors.New("not 64 hexadecimal digits")
	}
	derived, err := hkdf.Key(sha256.New, master, nil, "postern", 2*keySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(derived[:keySize])
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &Key{aead: aead, signing: derived[keySize:]}, err
}

// Seal encrypts value as JSON. Open needs the same owner string, which names
// the value's row, so a sealed value cannot be moved to another row.
func (k *Key) Seal(owner string, value any) ([]byte, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("seal: %w", err)
	}
	return k.aead.Seal(nil, nil, plain, []byte(owner)), nil //nolint:gosec // this AEAD draws its own nonce
}

// Open decrypts what Seal made into value.
func (k *Key) Open(owner string, sealed []byte, value any) error {
	plain, err := k.aead.Open(nil, nil, sealed, []byte(owner))
	if err != nil {
		return fmt.Errorf("open sealed value: %w", err)
	}
	return json.Unmarshal(plain, value)
}

// Sign returns a hexadecimal signature of parts, good for one purpose only.
func (k *Key) Sign(purpose string, parts ...string) string {
	mac := hmac.New(sha256.New, k.signing)
	mac.Write([]byte(purpose))
	for _, part := range parts {
		mac.Write(fmt.Appendf(nil, ":%d:%s", len(part), part))
	}
	return hex.EncodeToString(mac.Sum(nil))
}

// Verify reports whether Sign made signature.
func (k *Key) Verify(signature, purpose string, parts ...string) bool {
	return hmac.Equal([]byte(signature), []byte(k.Sign(purpose, parts...)))
}

// RandomHex returns size random bytes as hexadecimal digits.
func RandomHex(size int) string {
	random := make([]byte, size)
	_, _ = rand.Read(random) // never fails
	return hex.EncodeToString(random)
}

// Hash is how a random token is stored: SHA-256, in hexadecimal.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
