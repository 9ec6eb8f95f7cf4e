package importexport

import (
	"cmp"
	"errors"
	"io"
	"path"
	"strings"

	"postern/db"
	"postern/internal/lib/when"
	"postern/internal/service/access"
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
	names := map[string]string{}
	for id, account := range page.Accounts {
		names[id] = nameOf(account, all)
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
			ID: post.ID, Status: string(post.Status), Account: names[post.AccountID], Network: post.Network,
			Time: when.Local(post.ScheduledAt.UTC(), page.Zone), URL: post.URL, Content: content,
		})
	}
	return files, sheet.Write(out, rows)
}

// nameOf is the account's handle, which another workspace may know too, unless that would not find it.
func nameOf(account db.Account, all []db.Account) string {
	for _, other := range all {
		if other.ID != account.ID && other.Network == account.Network && isCalled(other, account.Handle) {
			return account.ID
		}
	}
	if len(sheet.Split(account.Handle)) != 1 {
		return account.ID
	}
	return cmp.Or(strings.TrimPrefix(account.Handle, "@"), account.ID)
}
