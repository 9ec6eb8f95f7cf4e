//go:build outside

package openapi

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"postern/internal/test/contracttest"
	"postern/tenant"
)

// Every usable operation of each vendor's document makes a valid manifest.
func TestVendorsDocuments(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(contracttest.Folder(t), "*", "openapi*.json"))
	if len(files) == 0 {
		t.Fatal("POSTERN_SHARED must name the folder that holds contracts/")
	}
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			doc := mustRead(t, string(data))
			built, listed := 0, 0
			for _, op := range doc.Operations {
				listed += len(op.Fields)
				if op.Unusable != "" || len(op.Fields) == 0 {
					continue
				}
				choice := Choice{Operation: op.Name, Scope: tenant.Business}
				for _, path := range op.Fields[max(0, len(op.Fields)-20):] {
					choice.Fields = append(choice.Fields, tenant.Field{Path: path})
				}
				if _, _, err := doc.Manifest(Selection{TenantID: "vendor", BaseURL: cmp.Or(op.Server, "https://api.example.test"), Tools: []Choice{choice}}); err != nil {
					t.Errorf("%s: %v", op.Name, err)
				}
				built++
			}
			t.Logf("%d operations, %d fields, %d built", len(doc.Operations), listed, built)
			if listed == 0 || len(doc.Auth) == 0 {
				t.Errorf("found %d fields and the auth %q", listed, doc.Auth)
			}
		})
	}
}
