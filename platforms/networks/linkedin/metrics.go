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
	metrics := map[string]platforms.Figures{}
	if !isPage(s.Account) {
		return metrics, memberMetrics(ctx, s, urns, metrics)
	}
	var shares, ugcPosts []string
	for _, urn := range urns {
		if strings.HasPrefix(urn, ugcPrefix) {
			ugcPosts = append(ugcPosts, encode(urn))
		} else {
			shares = append(shares, encode(urn))
		}
	}
	if err := pageMetrics(ctx, s, "shares", shares, metrics); err != nil {
		return nil, err
	}
	return metrics, pageMetrics(ctx, s, "ugcPosts", ugcPosts, metrics)
}

func gone(reply *platforms.Reply) bool {
	return reply != nil && (reply.Status == http.StatusBadRequest || reply.Status == http.StatusNotFound)
}

func pageMetrics(ctx context.Context, s *platforms.Session, kind string, encoded []string, into map[string]platforms.Figures) error {
	if len(encoded) == 0 {
		return nil
	}
	var list struct {
		Elements []struct {
			Share   string `json:"share"`
			UGCPost string `json:"ugcPost"`
			Total   struct {
				Views    *int64 `json:"impressionCount"`
				Likes    *int64 `json:"likeCount"`
				Comments *int64 `json:"commentCount"`
				Shares   *int64 `json:"shareCount"`
			} `json:"totalShareStatistics"`
		} `json:"elements"`
	}
	// Rest.li's brackets and commas must not be escaped, so the query is written out.
	path := "/organizationalEntityShareStatistics?q=organizationalEntity&organizationalEntity=" + encode(s.Account.RemoteID) +
		"&" + kind + "=List(" + strings.Join(encoded, ",") + ")"
	reply, err := rest(s).Optional().Do(ctx, platforms.Request{Path: path}, &list)
	if !gone(reply) {
		for _, element := range list.Elements {
			into[cmp.Or(element.Share, element.UGCPost)] = platforms.Figures(element.Total)
		}
		return err
	}
	// One deleted post can fail the list; halving it finds the rest in few calls.
	half := len(encoded) / 2
	if half == 0 {
		return nil
	}
	if err := pageMetrics(ctx, s, kind, encoded[:half], into); err != nil {
		return err
	}
	return pageMetrics(ctx, s, kind, encoded[half:], into)
}

// memberMetrics needs r_member_postAnalytics, which few tokens have. Without it there are no figures.
func memberMetrics(ctx context.Context, s *platforms.Session, urns []string, into map[string]platforms.Figures) error {
	for _, urn := range urns {
		kind := "share"
		if strings.HasPrefix(urn, ugcPrefix) {
			kind = "ugc"
		}
		var m platforms.Figures
		for figure, field := range map[string]**int64{"IMPRESSION": &m.Views, "REACTION": &m.Likes, "COMMENT": &m.Comments, "RESHARE": &m.Shares} {
			var list struct {
				Elements []struct {
					Count *int64 `json:"count"`
				} `json:"elements"`
			}
			path := "/memberCreatorPostAnalytics?q=entity&entity=(" + kind + ":" + encode(urn) + ")&aggregation=TOTAL&queryType=" + figure
			reply, err := rest(s).Do(ctx, platforms.Request{Path: path}, &list)
			if denied(reply) {
				return nil
			}
			if gone(reply) {
				break
			}
			if err != nil {
				return err
			}
			if len(list.Elements) > 0 {
				*field = list.Elements[0].Count
				into[urn] = m
			}
		}
	}
	return nil
}
