package tiktok

import (
	"context"
	"maps"
	"slices"

	"postern/platforms"
)

type video struct {
	ID       platforms.ID `json:"id"`
	ShareURL string       `json:"share_url"`
	Views    *int64       `json:"view_count"`
	Likes    *int64       `json:"like_count"`
	Comments *int64       `json:"comment_count"`
	Shares   *int64       `json:"share_count"`
}

// queryVideos leaves out posts that are deleted or not public.
func queryVideos(ctx context.Context, s *platforms.Session, postIDs []string) (videos []video, err error) {
	const path = "/video/query/?fields=id,share_url,view_count,like_count,comment_count,share_count"
	request := map[string]map[string][]string{"filters": {"video_ids": postIDs}}
	err = optional(s).post(ctx, path, request, platforms.Member("videos", &videos))
	return videos, err
}

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	receiptIDs := map[string]string{}
	for _, id := range ids {
		postID, err := postIDOf(ctx, s, id)
		if err != nil && !platforms.Is(err, platforms.Refused) {
			return nil, err
		}
		if postID != "" {
			receiptIDs[postID] = id
		}
	}
	figures := map[string]platforms.Figures{}
	if len(receiptIDs) == 0 {
		return figures, nil
	}
	videos, err := queryVideos(ctx, s, slices.Sorted(maps.Keys(receiptIDs)))
	for _, v := range videos {
		if id, asked := receiptIDs[string(v.ID)]; asked {
			figures[id] = platforms.Figures{Views: v.Views, Likes: v.Likes, Comments: v.Comments, Shares: v.Shares}
		}
	}
	return figures, err
}
