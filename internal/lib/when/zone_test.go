package when

import (
	"archive/zip"
	"go/build"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryRegionIsFoundInAnyCase(t *testing.T) {
	all, err := zip.OpenReader(filepath.Join(build.Default.GOROOT, "lib", "time", "zoneinfo.zip"))
	if err != nil {
		t.Skip("this Go has no list of zones:", err)
	}
	defer all.Close()
	for _, file := range all.File {
		name := file.Name
		if _, err := StoredZone(name); err != nil {
			t.Errorf("a stored %s: %v", name, err)
		}
		misleads := regionsOf[name] != "" || reversedOffset().MatchString(name) || name == "Factory"
		for _, written := range []string{name, strings.ToLower(name), strings.ToUpper(name)} {
			zone, err := Zone(written, nil)
			if misleads != (err != nil) || err == nil && zone.String() != name {
				t.Errorf("Zone(%q) = %v, %v", written, zone, err)
			}
		}
	}
}

func TestANameThatCouldMisleadIsRefused(t *testing.T) {
	for _, name := range []string{"EST", "mst", "Etc/GMT+5", "Local", "local", "localtime", "right/UTC", "posix/Europe/Berlin", "../UTC", "Mars"} {
		if zone, err := Zone(name, nil); err == nil {
			t.Errorf("Zone(%q) = %v", name, zone)
		}
	}
}
