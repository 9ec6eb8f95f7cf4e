//go:build outside

package clienttest

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/server/httpapi"
)

// plan is what testdata/signin.mjs is told.
type plan struct {
	Modern   bool     `json:"modern"`
	URLs     []string `json:"urls"`
	Password string   `json:"password"`
	Chromium string   `json:"chromium"`
	// Certificate is the hash of a public key for Chromium to trust.
	Certificate string `json:"certificate"`
}

func TestOfficialClientsNeedOnlyTheURL(t *testing.T) {
	for name, modern := range map[string]bool{"sdk, directly": false, "client, through nginx": true} {
		t.Run(name, func(t *testing.T) {
			install := apptest.NewInstall(t)
			address := install.Serve().URL
			operator(t, install)
			chromium, err := exec.LookPath("chromium")
			must(t, err)
			p, certificateFile := plan{Modern: modern, Password: password, Chromium: chromium}, ""
			if modern {
				address, certificateFile, p.Certificate = nginx(t, address)
				install.CLI("settings", "set", "public_url", address)
			}
			p.URLs = []string{address + httpapi.MCPPath, address + httpapi.SSEPath, address + "/mcp/x"}
			encoded, _ := json.Marshal(p)
			run(t, apptest.Node(t, "testdata/signin.mjs", "PLAN="+string(encoded), "NODE_EXTRA_CA_CERTS="+certificateFile))

			calls := install.CLI("audit", "list", "--status", "ok").Get(`#(oauth_client_id!="")#.transport`).Raw
			if want := `["http","http","sse","sse","http","http"]`; calls != want {
				t.Errorf("the audited calls came by %s, want %s", calls, want)
			}
		})
	}
}

// nginx runs the manual's configuration in front of upstream, on loopback.
func nginx(t *testing.T, upstream string) (address, certificateFile, publicKeyHash string) {
	t.Helper()
	dir, listen := t.TempDir(), "127.0.0.1:"+freePort(t)
	write := func(name string, content []byte) { must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600)) }

	// Go's test certificate is good for 127.0.0.1.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	write("privkey.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	write("fullchain.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))

	manual, err := os.ReadFile("../../../docs/proxy.md")
	must(t, err)
	block := strings.NewReplacer("listen 443", "listen "+listen, "post.example", "127.0.0.1", "/etc/ssl/postern", dir, apptest.Address, upstream).
		Replace(string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1]))
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		block += kind + "_temp_path " + kind + ";\n"
	}
	write("nginx.conf", []byte("daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"+block+"}"))

	command := exec.Command("/usr/sbin/nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	command.Stderr = os.Stderr
	must(t, command.Start())
	t.Cleanup(func() { _ = command.Process.Signal(syscall.SIGTERM); _ = command.Wait() })
	// nginx has no way to say that it is ready.
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", listen); err == nil {
			must(t, conn.Close())
			break
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	sum := sha256.Sum256(lender.Certificate().RawSubjectPublicKeyInfo)
	return "https://" + listen, filepath.Join(dir, "fullchain.pem"), base64.StdEncoding.EncodeToString(sum[:])
}
