package linkedin

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"postern/platforms"
)

const ugcPrefix = "urn:li:ugcPost:"

func readFigures(ctx context.Context, s *platforms.Session, urns []string) (map[string]platforms.Figures, error) {
	figures := map[string]platforms.Figures{}
	if !isPage(s.Account) {
		return figures, memberFigures(ctx, s, urns, figures)
	}
	var shares, ugcPosts []string
	for _, urn := range urns {
		if strings.HasPrefix(urn, ugcPrefix) {
			ugcPosts = append(ugcPosts, encode(urn))
		} else {
			shares = append(shares, encode(urn))
		}
	}
	if err := pageFigures(ctx, s, "shares", shares, figures); err != nil {
		return nil, err
	}
	return figures, pageFigures(ctx, s, "ugcPosts", ugcPosts, figures)
}

// gone are the statuses for a post that was deleted.
var gone = []int{http.StatusBadRequest, http.StatusNotFound}

func pageFigures(ctx context.Context, s *platforms.Session, kind string, encoded []string, into map[string]platforms.Figures) error {
	if len(encoded) == 0 {
		return nil
	}
	var elements []struct {
		Share   string `json:"share"`
		UGCPost string `json:"ugcPost"`
		Total   struct {
			Views    *int64 `json:"impressionCount"`
			Likes    *int64 `json:"likeCount"`
			Comments *int64 `json:"commentCount"`
			Shares   *int64 `json:"shareCount"`
		} `json:"totalShareStatistics"`
	}
	// Rest.li's brackets and commas must not be escaped, so the query is written out.
	path := "/organizationalEntityShareStatistics?q=organizationalEntity&organizationalEntity=" + encode(s.Account.RemoteID) +
		"&" + kind + "=List(" + strings.Join(encoded, ",") + ")"
	reply, err := rest(s).Optional().Do(ctx, platforms.Request{Path: path}, platforms.Member("elements", &elements))
	if !reply.Has(gone...) {
		for _, element := range elements {
			into[cmp.Or(element.Share, element.UGCPost)] = platforms.Figures(element.Total)
		}
		return err
	}
	// One deleted post can fail the list; halving it finds the rest in few calls.
	half := len(encoded) / 2
	if half == 0 {
		return nil
	}
	if err := pageFigures(ctx, s, kind, encoded[:half], into); err != nil {
		return err
	}
	return pageFigures(ctx, s, kind, encoded[half:], into)
}

// memberFigures needs r_member_postAnalytics, which few tokens have. Without it there are no figures.
func memberFigures(ctx context.Context, s *platforms.Session, urns []string, into map[string]platforms.Figures) error {
	for _, urn := range urns {
		kind := "share"
		if strings.HasPrefix(urn, ugcPrefix) {
			kind = "ugc"
		}
		var m platforms.Figures
		fields := map[string]**int64{"IMPRESSION": &m.Views, "REACTION": &m.Likes, "COMMENT": &m.Comments, "RESHARE": &m.Shares}
		for figure, field := range fields {
			var elements []struct {
				Count *int64 `json:"count"`
			}
			path := "/memberCreatorPostAnalytics?q=entity&entity=(" + kind + ":" + encode(urn) + ")&aggregation=TOTAL&queryType=" + figure
			reply, err := rest(s).Do(ctx, platforms.Request{Path: path}, platforms.Member("elements", &elements))
			if reply.Has(http.StatusForbidden) {
				return nil
			}
			if reply.Has(gone...) {
				break
			}
			if err != nil {
				return err
			}
			if len(elements) > 0 {
				*field = elements[0].Count
				into[urn] = m
			}
		}
	}
	return nil
}
