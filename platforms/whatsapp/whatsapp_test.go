package whatsapp_test

import (
	"net/http"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms/whatsapp"
)

func TestIdentifyTakesOnlyAPhoneNumberID(t *testing.T) {
	api := func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/123") {
			platformtest.Answer(w, http.StatusOK, `{"display_phone_number": "+1 555 0100", "verified_name": "Bakery"}`)
		} else {
			platformtest.Answer(w, http.StatusBadRequest, `{"error": {"code": 100, "message": "No such object."}}`)
		}
	}
	for handle, want := range map[string]string{
		"123": "123|123|Bakery +1 555 0100|", "456": "No such object", "+15550100": "all digits", "": "all digits",
	} {
		if got := platformtest.Identify(t, whatsapp.Network, handle, api); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", handle, got)
		}
	}
}
