package posts

import (
	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/folder"
	"postern/platforms"
)

// lostFiles names each file that the post has yet to send, and that has a row but is not whole on disk.
func (s *Posts) lostFiles(post *db.Post, content platforms.Post) (problems fault.Problems, err error) {
	liveParts := 0
	if post.SentAt != 0 {
		progress, err := s.Progress(post)
		if err != nil {
			return nil, err
		}
		liveParts = len(progress.Receipts())
	}
	for index, part := range content.Parts {
		for i, file := range part.Media {
			if index >= liveParts && !folder.Intact(file.File, file.Size) {
				problems.Add("%s: The file is no longer on disk as it was stored. Attach it again.", attachmentName(index, i))
			}
		}
	}
	return problems, nil
}
