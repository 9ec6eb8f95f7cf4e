package importexport

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/folder"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
	"postern/platforms"
)

// Export writes a page of posts as a sheet, and returns the storage paths of the files that it names.
func (s *Sheets) Export(caller access.Caller, page *posts.Page, out io.Writer) (files []string, err error) {
	all, err := s.Store.Accounts(caller.Scope())
	if err != nil {
		return nil, err
	}
	rows := make([]sheet.Exported, 0, len(page.Posts))
	for i := range page.Posts {
		post, err := s.Store.Post(caller.Scope(), page.Posts[i].ID)
		if errors.Is(err, db.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		content := mapFiles(post.Content, func(stored string) string {
			files = append(files, stored)
			return exportedMedia + path.Base(stored)
		})
		// Without this, importing would bring back a default that the post did without.
		for name := range page.Accounts[post.AccountID].Options {
			if content.Options[name] == nil {
				content.Options = platforms.Options(content.Options).With(name, nil)
			}
		}
		rows = append(rows, sheet.Exported{
			ID: post.ID, Status: string(post.Status), Account: nameOf(page.Accounts[post.AccountID], all), Network: post.Network,
			Time: when.Local(post.ScheduledAt.UTC(), page.Zone), URL: post.URL, Content: content,
		})
	}
	return files, sheet.Write(out, rows)
}

// nameOf is the account's handle, which another workspace may know too, unless that would not find it.
func nameOf(account db.Account, all []db.Account) string {
	namesake := func(other db.Account) bool { return other.ID != account.ID && other.Network == account.Network }
	if slices.ContainsFunc(accounts.Called(all, account.Handle), namesake) || len(sheet.Split(account.Handle)) != 1 {
		return account.ID
	}
	return cmp.Or(strings.TrimPrefix(account.Handle, "@"), account.ID)
}

// LeftOut is the files that a saved sheet names and does not have beside it.
type LeftOut struct {
	// Swept counts those of posts that ended, which are kept only for a while.
	Swept int
	// Missing lists those that should be on disk and are not.
	Missing []string
}

// Save writes an exported sheet, and puts its files where its cells say.
// It replaces an earlier export, and nothing else.
func (s *Sheets) Save(name string, text []byte, files []string) (left LeftOut, err error) {
	if err := checkReplaceable(name); err != nil {
		return left, err
	}
	for _, stored := range slices.Compact(slices.Sorted(slices.Values(files))) {
		file, err := s.Store.Media(path.Dir(stored), stored)
		switch {
		case errors.Is(err, db.ErrNotFound):
			left.Swept++
		case err != nil:
			return left, err
		case !folder.Intact(s.Media.Folder.MediaFile(stored), file.Size):
			left.Missing = append(left.Missing, stored)
		default:
			target := filepath.Join(filepath.Dir(name), exportedMedia, path.Base(stored))
			if err := copyFile(s.Media.Folder.MediaFile(stored), target, file.SHA256); err != nil {
				return left, err
			}
		}
	}
	return left, os.WriteFile(name, text, 0o600)
}

func checkReplaceable(name string) error {
	// A pipe, a device or an empty file has nothing to lose.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // the write reports what is wrong
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(sheet.ExportStart))))
	if err == nil && string(start) != sheet.ExportStart {
		return fault.New(fault.Conflict, "%s exists already, and is not an earlier export. Nothing was written. Name a new file.", name)
	}
	return err
}

// copyFile leaves a target that has the right bytes already, and refuses one that has others.
func copyFile(source, target, sum string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return checkUnchanged(target, sum)
	} else if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if err = errors.Join(err, to.Close()); err != nil {
		return errors.Join(err, os.Remove(target))
	}
	return nil
}

func checkUnchanged(name, sum string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != sum {
		return fault.New(fault.Conflict, "%s exists already with other content. The sheet was not written. Export to another folder.", name)
	}
	return nil
}
