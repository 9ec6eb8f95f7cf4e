package meta

import (
	"context"
	"encoding/json"
	"net/url"

	"postern/platforms"
)

// Analytics reads posts one by one. A post that the network refuses, as it does a deleted one, is left out.
func Analytics(api func(*platforms.Session) platforms.API, read figureReader) *platforms.Analytics {
	return &platforms.Analytics{
		Batch: 10,
		Read: func(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
			all := map[string]platforms.Figures{}
			for _, id := range ids {
				if id == "" {
					continue // a post whose id was never told
				}
				figures, err := read(ctx, api(s).Optional().Get, id)
				if err == nil {
					all[id] = figures
				} else if !platforms.Is(err, platforms.Refused) {
					return nil, err
				}
			}
			return all, nil
		},
	}
}

type figureReader func(ctx context.Context, get Getter, id string) (platforms.Figures, error)

// Insights returns a post's figures by name. One that the network does not give is nil.
func Insights(ctx context.Context, get Getter, id string, query url.Values) (map[string]*int64, error) {
	type figure struct{ Value json.RawMessage }
	var reply struct {
		Data []struct {
			Name   string
			Values []figure
			Total  figure `json:"total_value"`
		}
	}
	if err := get(ctx, Path(id, "insights"), query, &reply); err != nil {
		return nil, err
	}
	figures := map[string]*int64{}
	for _, metric := range reply.Data {
		figures[metric.Name] = total(append(metric.Values, metric.Total)[0].Value)
	}
	return figures, nil
}

// A value is a number, or an object of numbers such as reactions by type.
func total(value json.RawMessage) *int64 {
	var number *int64
	if json.Unmarshal(value, &number) == nil {
		return number
	}
	var parts map[string]int64
	if json.Unmarshal(value, &parts) != nil {
		return nil
	}
	var sum int64
	for _, part := range parts {
		sum += part
	}
	return &sum
}
