package settings

import (
	"cmp"

	"postern/db"
)

// Snapshot is every setting at one moment.
type Snapshot struct {
	settings *Settings
	revision int64
	stored   map[place]string
	values   map[string]*Values
}

type place struct{ scope, name string }

// For returns a workspace's values, or with db.FolderScope the folder's.
func (s *Snapshot) For(workspaceID string) *Values {
	return cmp.Or(s.values[workspaceID], s.values[db.FolderScope])
}

// The sources of a value, strongest first.
const (
	FromEnvironment = "environment"
	FromServe       = "serve's environment"
	FromStore       = "set"
	FromDefault     = "default"
)

func (s *Snapshot) lookup(setting Setting, workspaceID string) (text, source string) {
	if !setting.PerWorkspace {
		workspaceID = db.FolderScope
	}
	if text, found := s.settings.overrides[setting.Name]; found {
		return text, FromEnvironment
	}
	if text, found := s.stored[place{db.ServeScope, setting.Name}]; found {
		return text, FromServe
	}
	if text, found := s.stored[place{workspaceID, setting.Name}]; found {
		return text, FromStore
	}
	return setting.Default, FromDefault
}

func (s *Snapshot) resolve(scope string) (*Values, error) {
	values := &Values{
		networks: map[string]string{},
		ServeURL: s.stored[place{db.ServeScope, serveURLName}],
		Paused:   s.stored[place{db.FolderScope, pausedName}] != "" || s.stored[place{scope, pausedName}] != "",
	}
	values.RestoreCause = RestoreCause(s.stored[place{db.FolderScope, restoreName}])
	values.PausedByRestore = values.RestoreCause != ""
	for _, setting := range s.settings.declared {
		text, _ := s.lookup(setting, scope)
		if err := setting.apply(values, text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Shown is a setting as a person sees it.
type Shown struct {
	Name         string `json:"name"`
	Value        string `json:"value"`
	Source       string `json:"source"`
	PerWorkspace bool   `json:"per_workspace"`
	Doc          string `json:"description"`
}

// Overridden reports a value that comes from an environment, where a stored one has no effect.
func (s Shown) Overridden() bool { return s.Source == FromEnvironment || s.Source == FromServe }

// List shows what is in force for a workspace, with secrets hidden.
func (s *Snapshot) List(workspaceID string) []Shown {
	list := make([]Shown, len(s.settings.declared))
	for i, setting := range s.settings.declared {
		text, source := s.lookup(setting, workspaceID)
		if setting.Secret && text != "" {
			text = "(hidden)"
		}
		list[i] = Shown{Name: setting.Name, Value: text, Source: source, PerWorkspace: setting.PerWorkspace, Doc: setting.Doc}
	}
	return list
}
