package importexport

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/media"
)

const (
	fetchesAtOnce = 4
	// exportedMedia is the folder, beside an export, that its cells name.
	exportedMedia = "media/"
)

// file is what became of a source that some rows name.
type file struct {
	path string
	// fetched means that this import stored it.
	fetched bool
	err     error
}

// fetchAll stores the files of the entries that are new, each source once.
func (im *importer) fetchAll(ctx context.Context) error {
	var sources []string
	for _, e := range im.open() {
		for _, part := range e.content.Parts() {
			for _, attachment := range part.Media {
				if im.files[attachment.Path] == nil {
					im.files[attachment.Path], sources = new(file), append(sources, attachment.Path)
				}
			}
		}
	}
	var work sync.WaitGroup
	var mu sync.Mutex
	turns, done := make(chan struct{}, fetchesAtOnce), 0
	for _, source := range sources {
		if turns <- struct{}{}; ctx.Err() != nil {
			break
		}
		work.Go(func() {
			*im.files[source] = im.fetch(ctx, source)
			mu.Lock()
			done++
			im.progress("Fetching media", done, len(sources))
			mu.Unlock()
			<-turns
		})
	}
	work.Wait()
	return ctx.Err()
}

func (im *importer) fetch(ctx context.Context, source string) file {
	if name, exported := strings.CutPrefix(source, exportedMedia); exported {
		if stored, err := im.Store.Media(im.caller.Workspace.ID, path.Join(im.caller.Workspace.ID, name)); err == nil {
			return file{path: stored.Path}
		}
	}
	var received *media.Received
	var err error
	switch {
	case sheet.IsURL(source):
		received, err = im.Media.Fetch(ctx, im.caller.Settings, source)
	case im.Dir == "":
		err = fault.New(fault.Invalid, "It is no web address. Give one that starts with https://. Only a sheet that is imported from a folder can name the files beside it.")
	default:
		received, err = im.Media.ReadBelow(im.caller.Settings, im.Dir, source)
	}
	if err != nil {
		return file{err: err}
	}
	defer received.Discard()
	err = im.Store.Write(func(tx *db.Tx) error { return im.Media.Keep(tx, im.caller.Workspace, received) })
	return file{received.Path, err == nil, err}
}

// attach puts the stored files in place of their sources.
func (im *importer) attach(content db.Content) (db.Content, error) {
	var problems fault.Problems
	var failure error
	content = mapFiles(content, func(source string) string {
		stored := im.files[source]
		if fault.As(stored.err) != nil {
			problems.Add("The file %s: %v", fault.Quote(source), stored.err)
		} else if stored.err != nil {
			failure = stored.err
		}
		return stored.path
	})
	if failure != nil {
		return content, failure
	}
	return content, problems.Err()
}

// mapFiles returns a copy of content with each file's path changed.
func mapFiles(content db.Content, change func(path string) string) db.Content {
	changed := func(files []db.Attachment) []db.Attachment {
		files = slices.Clone(files)
		for i := range files {
			files[i].Path = change(files[i].Path)
		}
		return files
	}
	content.Media, content.Thread = changed(content.Media), slices.Clone(content.Thread)
	for i := range content.Thread {
		content.Thread[i].Media = changed(content.Thread[i].Media)
	}
	return content
}

// releaseFiles removes the fetched files that no post took up.
func (im *importer) releaseFiles() (err error) {
	var paths []string
	for _, stored := range im.files {
		if stored.fetched {
			paths = append(paths, stored.path)
		}
	}
	for batch := range slices.Chunk(paths, db.SweepBatch) {
		err = errors.Join(err, im.Store.Write(func(tx *db.Tx) (err error) {
			for _, path := range batch {
				err = errors.Join(err, im.Media.Release(tx, path))
			}
			return err
		}))
	}
	return err
}
