package secret

import (
	"bytes"
	"testing"
)

func TestASealedValueOpensOnlyWithItsKeyAndOwner(t *testing.T) {
	key, _ := ParseKey(NewKeyText())
	other, _ := ParseKey(NewKeyText())
	sealed, err := key.Seal("row 1", "a token")
	var opened string
	if err != nil || bytes.Contains(sealed, []byte("token")) || key.Open("row 1", sealed, &opened) != nil || opened != "a token" {
		t.Fatalf("sealed %q, opened %q: %v", sealed, opened, err)
	}
	if key.Open("row 2", sealed, &opened) == nil || other.Open("row 1", sealed, &opened) == nil {
		t.Error("it opened under another owner or key")
	}
}

func TestASignatureCoversItsPurposeAndEachPart(t *testing.T) {
	key, _ := ParseKey(NewKeyText())
	signature := key.Sign("link", "a:1", "b")
	if !key.Verify(signature, "link", "a:1", "b") || key.Verify(signature, "other", "a:1", "b") || key.Verify(signature, "link", "a", "1:b") {
		t.Error("the signature holds for other input, or not for its own")
	}
}
