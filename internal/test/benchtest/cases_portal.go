package main

import (
	"maps"
	"slices"
)

// portalEnvironment has a credential for every network. The fake proxy takes any.
var portalEnvironment = []string{
	"FACEBOOK_ACCESS_TOKEN=facebook-token", "INSTAGRAM_ACCESS_TOKEN=instagram-token", "WHATSAPP_ACCESS_TOKEN=whatsapp-token",
	"X_BEARER_TOKEN=x-app-token", "X_USER_ACCESS_TOKEN=x-user-token", "GOOGLE_ACCESS_TOKEN=google-token",
	"WHATSAPP_PHONE_NUMBER_ID=44", "GOOGLE_ADS_CUSTOMER_ID=77", "GA4_PROPERTY_ID=88",
}

const picture = "https://bakery.example/loaf.jpg"

func portalTools() []toolCase {
	// A post needs a new text each time, or it would be taken for a repeat.
	post := func(name, field string, a args) toolCase {
		return toolCase{name: name, stage: publishes, path: portalPath, want: "{", args: func(d *draw) args { return a.with(args{field: d.short()}) }}
	}
	cases := []toolCase{
		post("instagram_publish_post", "caption", args{"igUserId": "11", "imageUrl": picture}),
		post("facebook_create_post", "message", args{"pageId": "22"}),
		post("facebook_upload_photo", "caption", args{"pageId": "22", "imageUrl": picture}),
		post("x_post_tweet", "text", nil),
		post("google_business_create_post", "summary", args{"accountId": "5", "locationId": "55"}),
	}
	calls := portalCalls()
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		cases = append(cases, toolCase{name: name, stage: writes, path: portalPath, want: "{", args: always(calls[name])})
	}
	return cases
}

func portalCalls() map[string]args {
	return map[string]args{
		"ping":                              {},
		"instagram_get_profile":             {"igUserId": "11"},
		"instagram_list_media":              {"igUserId": "11"},
		"instagram_get_media":               {"mediaId": "12"},
		"instagram_get_media_insights":      {"mediaId": "12"},
		"instagram_list_comments":           {"mediaId": "12", "limit": 3},
		"instagram_reply_to_comment":        {"commentId": "13", "message": "Thanks"},
		"facebook_list_pages":               {},
		"facebook_get_page":                 {"pageId": "22"},
		"facebook_list_posts":               {"pageId": "22"},
		"facebook_delete_post":              {"postId": "22_1"},
		"facebook_get_post_insights":        {"postId": "22_1"},
		"facebook_list_comments":            {"postId": "22_1"},
		"facebook_reply_to_comment":         {"commentId": "1_2", "message": "Thanks"},
		"x_get_me":                          {},
		"x_get_user":                        {"username": "@bakery"},
		"x_list_user_tweets":                {"userId": "33", "excludeReplies": true},
		"x_get_tweet":                       {"tweetId": "34"},
		"x_search_recent":                   {"query": "#rye"},
		"x_delete_tweet":                    {"tweetId": "34"},
		"whatsapp_send_message":             {"to": "+1 (650) 555-0123", "text": "Ready"},
		"whatsapp_send_template":            {"to": "16505550123", "templateName": "ready", "bodyParameters": "rye, 2"},
		"whatsapp_send_media":               {"to": "16505550123", "mediaUrl": picture, "mediaType": "document", "caption": "Menu", "filename": "menu.pdf"},
		"whatsapp_send_reaction":            {"to": "16505550123", "messageId": "wamid.A/B=", "emoji": "👍"},
		"whatsapp_mark_as_read":             {"messageId": "wamid.A", "phoneNumberId": "44"},
		"whatsapp_get_business_profile":     {},
		"whatsapp_list_templates":           {"wabaId": "4"},
		"whatsapp_get_media_url":            {"mediaId": "45"},
		"google_business_list_accounts":     {},
		"google_business_list_locations":    {"accountId": "accounts/5"},
		"google_business_get_location":      {"locationId": "locations/55"},
		"google_business_list_reviews":      {"accountId": "5", "locationId": "55", "orderBy": "rating desc"},
		"google_business_reply_to_review":   {"accountId": "5", "locationId": "55", "reviewId": "Ab-_", "comment": "Thanks"},
		"youtube_get_channel":               {"handle": "@bakery"},
		"youtube_list_videos":               {"channelId": "UC6"},
		"youtube_get_video":                 {"videoId": "v1"},
		"youtube_search":                    {"query": "rye"},
		"youtube_list_comments":             {"videoId": "v1"},
		"youtube_reply_to_comment":          {"parentCommentId": "Ug1", "text": "Thanks"},
		"youtube_update_video":              {"videoId": "v1", "title": "New", "categoryId": "22"},
		"google_ads_list_accounts":          {},
		"google_ads_list_campaigns":         {"onlyEnabled": true, "customerId": "7-7"},
		"google_ads_campaign_performance":   {"campaignId": "7-8", "dateRange": "TODAY"},
		"google_ads_list_ad_groups":         {},
		"google_ads_keyword_performance":    {},
		"google_ads_run_query":              {"query": "SELECT customer.id FROM customer"},
		"google_ads_update_campaign_status": {"campaignId": "78", "status": "PAUSED"},
		"ga4_list_accounts":                 {},
		"ga4_list_properties":               {"accountId": "8"},
		"ga4_report":                        {"metrics": "sessions, keyEvents", "dimensions": "date", "propertyId": "88"},
		"ga4_traffic_overview":              {},
		"ga4_top_pages":                     {},
		"ga4_realtime":                      {},
		"ga4_list_metadata":                 {},
	}
}
