package web

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/audit"
)

func templateFuncs() template.FuncMap {
	return template.FuncMap{
		"static":    func(name string) string { return "/static/" + staticVersion() + "/" + name },
		"icon":      icon,
		"words":     func(name any) string { return words(fmt.Sprint(name)) },
		"clip":      func(limit int, text string) string { return fault.Clip(text, limit) },
		"bytes":     func(size int64) string { return humanize.IBytes(uint64(max(size, 0))) },
		"number":    humanize.Comma,
		"upper":     strings.ToUpper,
		"initial":   initial,
		"duration":  duration.Format,
		"workspace": workspacePath,
		"inc":       func(n int) int { return n + 1 },
		"confirm": func(id, label, action string, warning ...string) confirmation {
			return confirmation{id, label, action, strings.Join(warning, "")}
		},
	}
}

// confirmation is a button that says what will be lost before it posts to Action.
type confirmation struct{ ID, Label, Action, Warning string }

// words turns a name such as handed_over into "Handed over".
func words(name string) string {
	if name == "" || name == audit.OK {
		return strings.ToUpper(name)
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

// Zone is the one that the pages show times in.
func (v *visit) Zone() *time.Location { return cmp.Or(v.Settings.Zone, time.UTC) }

func (v *visit) local(at db.Time) time.Time { return at.UTC().In(v.Zone()) }

// Time writes a time as briefly as is clear, or "" for none.
func (v *visit) Time(at db.Time) string {
	if at == 0 {
		return ""
	}
	t, now := v.local(at), v.local(db.Now())
	for days, name := range []string{"Yesterday", "Today", "Tomorrow"} {
		if t.Format(time.DateOnly) == now.AddDate(0, 0, days-1).Format(time.DateOnly) {
			return name + t.Format(", 15:04")
		}
	}
	if t.Year() != now.Year() {
		return t.Format("2 Jan 2006, 15:04")
	}
	return t.Format("Mon 2 Jan, 15:04")
}

// Instant writes a time to the second, for logs.
func (v *visit) Instant(at db.Time) string { return v.local(at).Format(time.DateTime) }

// link is an entry of the navigation.
type link struct {
	Label, Icon, URL string
	Current          bool
}

type linkGroup struct {
	Label string
	Links []link
}

// Navigation lists the pages that the person may open.
func (v *visit) Navigation() []linkGroup {
	to := func(label, icon, path string) link {
		current := v.r.URL.Path == path || path != v.Base() && strings.HasPrefix(v.r.URL.Path, path+"/")
		return link{label, icon, path, current}
	}
	in := func(label, name string) link { return to(label, name, v.Base()+"/"+name) }
	groups := []linkGroup{
		{"", []link{to("Home", "home", v.Base()), in("Calendar", "calendar"), in("Posts", "posts"), in("Analytics", "analytics")}},
		{"Connect", []link{in("Accounts", "accounts"), in("Keys", "keys"), to("Clients", "outside", v.Base()+"/clients"), in("Alerts", "alerts"), in("Tool tester", "tester")}},
		{"Workspace", []link{in("Audit log", "audit"), in("Usage", "usage"), in("Settings", "settings")}},
	}
	if v.User.Operator {
		groups = append(groups, linkGroup{"Operator", []link{
			to("Tenants", "tenants", "/tenants"), to("Workspaces", "people", "/workspaces"), to("Server", "server", "/server"),
		}})
	}
	return groups
}
