package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"

	"postern/db"
	"postern/internal/lib/secret"
	"postern/internal/service/access"
	"postern/internal/service/users"
)

// Request says what to set up.
type Request struct {
	Client    Client
	Workspace db.Workspace
	// Command and Data are the whole paths of postern and its folder.
	Command, Data string
	// MediaDir is the whole path of the folder that a stdio agent may attach files from. With "" it stays as it was.
	MediaDir string
	// URL, if not nil, asks for an HTTP entry. With SignIn it has no key, and the client uses OAuth.
	URL    *url.URL
	SignIn bool
	// Limits has no level if none was asked for, and no accounts if none were named.
	// Those then stay as they were, so that setting up again does not undo them.
	Limits access.KeyRequest
}

// Result is what was done.
type Result struct {
	Client string `json:"client"`
	Path   string `json:"path,omitempty"`
	// Key is nil if the client signs in.
	Key *db.Key `json:"key"`
	// Entry is a whole configuration that has only Postern in it. Print alone gives it.
	Entry string `json:"entry,omitempty"`
}

func keyFolder(data string) string {
	return filepath.Join(data, "clients") + string(filepath.Separator)
}

func (r Request) target(key string) target {
	to := target{command: r.Command, data: r.Data, mediaDir: r.MediaDir}
	if r.URL != nil {
		to.url = r.URL.String()
	}
	if !r.SignIn {
		to.key = key
	}
	return to
}

// Sample is the entry with any text for its key, as a configuration of its own.
func (r Request) Sample(key string) (string, error) {
	entry, err := r.Client.entry(r.target(key), nil)
	if err != nil {
		return "", err
	}
	content, err := edit(r.Client.format, nil, entry)
	return string(content), err
}

// Print makes a key and an entry, for a person to paste. It takes the place of any printed key that was never used.
func Print(store *db.Store, r Request) (result Result, err error) {
	result.Client = r.Client.Name
	err = store.Write(func(tx *db.Tx) (err error) {
		var token string
		if result.Key, token, err = r.settleKey(tx, r.Client.Name+" (printed)", "", func(k db.Key) bool { return k.LastUsedAt == 0 }); err == nil {
			result.Entry, err = r.Sample(token)
		}
		return err
	})
	return result, err
}

// Install puts the entry in the file at path. If it fails, the file and the keys are as they were.
func Install(store *db.Store, r Request, path string) (result Result, err error) {
	result = Result{Client: r.Client.Name, Path: path}
	// One key goes with each file, and is known by its name even after the file has gone.
	mark := secret.Hash(path)[:6]
	var undo []func() error
	put := func(f file, content []byte) error {
		back, err := f.replace(content)
		if err == nil {
			undo = append(undo, back)
		}
		return err
	}
	// The files are changed inside the write, so the key exists only if they were, and two runs take turns.
	err = store.Write(func(tx *db.Tx) error {
		config, err := load(path)
		if err != nil {
			return err
		}
		keyFile, err := load(keyFolder(r.Data) + r.Client.Name + "-" + mark + ".env")
		if err != nil {
			return err
		}
		old, _, err := read(r.Client.format, config.content)
		if err != nil {
			return err
		}
		// A key that other users could read is not kept.
		held := keyFile.content
		if !config.shared() {
			held, _ = json.Marshal([]any{old, string(held)}) // it was just decoded
		}
		var token string
		if result.Key, token, err = r.settleKey(tx, fmt.Sprintf("%s (%s)", r.Client.Name, mark), string(held), func(db.Key) bool { return true }); err != nil {
			return err
		}
		to := r.target(token)
		if config.shared() && to.key != "" {
			if to.keyFile = keyFile.path; to.url != "" {
				return errShared
			}
			if err := put(keyFile, []byte(keyVariable+"="+token+"\n")); err != nil {
				return err
			}
		}
		entry, err := r.Client.entry(to, old)
		if err != nil {
			return err
		}
		content, err := edit(r.Client.format, config.content, entry)
		if err != nil {
			return err
		}
		return put(config, content)
	})
	if err != nil {
		for _, back := range undo {
			err = errors.Join(err, back())
		}
	}
	return result, err
}

// settleKey leaves one live key of this name among those that are replaceable, or none if the client
// signs in. It keeps the one whose secret is somewhere in held, if that has the limits asked for.
func (r Request) settleKey(tx *db.Tx, name, held string, replaceable func(db.Key) bool) (kept *db.Key, token string, err error) {
	earlier, err := keysNamed(tx.Reader, name)
	if err != nil {
		return nil, "", err
	}
	want := r.limitsAfter(earlier)
	want.Name = name
	want.Maker = db.Maker{MadeBy: users.Operator}
	var replaced []string
	secrets := regexp.MustCompile(access.KeyPrefix+`[0-9a-f]{64}`).FindAllString(held, -1)
	for _, key := range earlier {
		at := slices.IndexFunc(secrets, func(s string) bool {
			holder, err := tx.KeyByHash(secret.Hash(s))
			return err == nil && holder.Key.ID == key.ID
		})
		switch {
		case !replaceable(key):
		case at >= 0 && !r.SignIn && key.WorkspaceID == r.Workspace.ID && key.Access == want.Level.String() && slices.Equal(key.Accounts, want.Accounts):
			kept, token = &key, secrets[at]
		default:
			// Its posts go on, since the agent does.
			if err := tx.RevokeKey(key.ID); err != nil {
				return nil, "", err
			}
			replaced = append(replaced, key.ID)
		}
	}
	if r.SignIn {
		return nil, "", nil
	}
	if kept == nil {
		kept = new(db.Key)
		if *kept, token, err = access.CreateKey(tx, r.Workspace, want); err != nil {
			return nil, "", err
		}
	}
	for _, id := range replaced {
		if err := tx.MarkKeyReplaced(id, kept.ID); err != nil {
			return nil, "", err
		}
	}
	return kept, token, nil
}

// limitsAfter completes the limits from the earlier key.
func (r Request) limitsAfter(earlier []db.Key) access.KeyRequest {
	before := db.Key{Access: access.Publish.String()}
	for _, key := range earlier {
		if before = key; key.WorkspaceID != r.Workspace.ID {
			before.Accounts = nil
		}
	}
	limits := r.Limits
	if limits.Level == 0 {
		limits.Level, _ = access.ParseLevel(before.Access) // it was stored from a level
	}
	if len(limits.Accounts) == 0 {
		limits.Accounts = before.Accounts
	}
	return limits
}

// keysNamed finds the live ones in every workspace, since a client may be moved from one to another.
func keysNamed(r db.Reader, name string) (named []db.Key, err error) {
	workspaces, err := r.Workspaces()
	for _, workspace := range workspaces {
		keys, unread := r.Keys(workspace.ID)
		named, err = append(named, slices.DeleteFunc(keys, func(k db.Key) bool { return k.Name != name || !k.Live() })...), errors.Join(err, unread)
	}
	return named, err
}
