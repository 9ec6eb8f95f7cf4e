package portal_test

import "strings"

const (
	graph     = "graph.facebook.com/v25.0"
	xAPI      = "api.x.com/2"
	location  = "mybusiness.googleapis.com/v4/accounts/5/locations/55"
	details   = "mybusinessbusinessinformation.googleapis.com/v1"
	youTube   = "www.googleapis.com/youtube/v3"
	ads       = "googleads.googleapis.com/v25"
	admin     = "analyticsadmin.googleapis.com/v1beta"
	property  = "analyticsdata.googleapis.com/v1beta/properties/88"
	picture   = "https://bakery.example/loaf.jpg"
	igFields  = "fields=id,caption,media_type,media_url,permalink,thumbnail_url,timestamp,like_count,comments_count"
	xUser     = "user.fields=id,name,username,description,public_metrics,verified,profile_image_url,created_at"
	xTweet    = "tweet.fields=id,text,created_at,public_metrics,author_id,conversation_id,lang"
	message   = "POST " + graph + `/44/messages {"messaging_product":"whatsapp","recipient_type":"individual","to":"+16505550123",`
	readMask  = "readMask=name,title,storefrontAddress,phoneNumbers,websiteUri,regularHours,categories,metadata"
	adsSearch = "POST " + ads + `/customers/77/googleAds:search {"query":"SELECT `
	metrics   = ", metrics.impressions, metrics.clicks, metrics.ctr, metrics.average_cpc, metrics.cost_micros, metrics.conversions, metrics.cost_per_conversion FROM "
	igLink    = "\nGET " + graph + "/900 fields=permalink"
	fbLink    = igLink + "_url"
	xWhose    = "GET " + xAPI + "/users/me user.fields=profile_image_url,subscription_type,public_metrics\n"
	lastMonth = "POST " + property + `:runReport {"dateRanges":[{"startDate":"28daysAgo","endDate":"today"}],`
)

type toolCase struct {
	tool string
	args args
	// sends is every request that it makes with the environment's credentials.
	sends string
}

var cases = []toolCase{
	{"instagram_get_profile", args{"igUserId": "11"}, "GET " + graph + "/11 fields=id,username,name,biography,website,followers_count,follows_count,media_count,profile_picture_url"},
	{"instagram_list_media", args{"igUserId": "11", "cursor": "QV"}, "GET " + graph + "/11/media after=QV&" + igFields + "&limit=25"},
	{"instagram_get_media", args{"mediaId": "12"}, "GET " + graph + "/12 " + igFields},
	{"instagram_get_media_insights", args{"mediaId": "12"}, "GET " + graph + "/12/insights metric=reach,likes,comments,saved,shares"},
	{"instagram_publish_post", args{"igUserId": "11", "imageUrl": picture, "caption": "Rye & spelt"},
		"POST " + graph + "/11/media caption=Rye & spelt&image_url=" + picture + "\nGET " + graph + "/900 fields=status_code,status\nPOST " + graph + "/11/media_publish creation_id=900" + igLink},
	{"instagram_publish_post", args{"igUserId": "11", "videoUrl": "https://bakery.example/oven.mp4"},
		"POST " + graph + "/11/media media_type=REELS&video_url=https://bakery.example/oven.mp4\nGET " + graph + "/900 fields=status_code,status\nPOST " + graph + "/11/media_publish creation_id=900" + igLink},
	{"instagram_list_comments", args{"mediaId": "12", "limit": 3}, "GET " + graph + "/12/comments fields=id,text,username,timestamp,like_count,replies&limit=3"},
	{"instagram_reply_to_comment", args{"commentId": "13", "message": "Thanks"}, "POST " + graph + "/13/replies message=Thanks"},

	{"facebook_list_pages", args{}, "GET " + graph + "/me/accounts fields=id,name,category,tasks"},
	{"facebook_get_page", args{"pageId": "22"}, "GET " + graph + "/22 fields=id,name,username,about,category,link,fan_count,followers_count,verification_status"},
	{"facebook_list_posts", args{"pageId": "22"}, "GET " + graph + "/22/posts fields=id,message,story,created_time,permalink_url,full_picture,shares&limit=25"},
	{"facebook_create_post", args{"pageId": "22", "message": "Open", "link": "https://bakery.example", "published": false}, "POST " + graph + "/22/feed link=https://bakery.example&message=Open&published=false" + fbLink},
	{"facebook_upload_photo", args{"pageId": "22", "imageUrl": picture, "caption": "Loaf"}, "POST " + graph + "/22/photos caption=Loaf&url=" + picture + fbLink},
	{"facebook_delete_post", args{"postId": "22_1"}, "DELETE " + graph + "/22_1"},
	{"facebook_get_post_insights", args{"postId": "22_1"}, "GET " + graph + "/22_1/insights metric=post_media_view,post_total_media_view_unique,post_clicks,post_reactions_by_type_total"},
	{"facebook_list_comments", args{"postId": "22_1"}, "GET " + graph + "/22_1/comments fields=id,message,from,created_time,like_count,comment_count&limit=25"},
	{"facebook_reply_to_comment", args{"commentId": "1_2", "message": "Thanks"}, "POST " + graph + "/1_2/comments message=Thanks"},

	{"x_get_me", args{}, "GET " + xAPI + "/users/me " + xUser},
	{"x_get_user", args{"username": "@bakery"}, "GET " + xAPI + "/users/by/username/bakery " + xUser},
	{"x_list_user_tweets", args{"userId": "33", "excludeReplies": true, "cursor": "b26"}, "GET " + xAPI + "/users/33/tweets exclude=replies&max_results=10&pagination_token=b26&" + xTweet},
	{"x_get_tweet", args{"tweetId": "34"}, "GET " + xAPI + "/tweets/34 " + xTweet},
	{"x_search_recent", args{"query": "#rye", "cursor": "b26"}, "GET " + xAPI + "/tweets/search/recent max_results=10&next_token=b26&query=#rye&" + xTweet},
	{"x_post_tweet", args{"text": "Open", "replyToTweetId": "34", "quoteTweetId": "35"}, xWhose + "POST " + xAPI + `/tweets {"text":"Open","reply":{"in_reply_to_tweet_id":"34"},"quote_tweet_id":"35"}`},
	{"x_delete_tweet", args{"tweetId": "34"}, "DELETE " + xAPI + "/tweets/34"},

	{"whatsapp_send_message", args{"to": "+1 (650) 555-0123", "text": "Ready"}, message + `"type":"text","text":{"body":"Ready","preview_url":false}}`},
	{"whatsapp_send_template", args{"to": "16505550123", "templateName": "ready", "bodyParameters": "rye, 2"},
		message + `"type":"template","template":{"name":"ready","language":{"policy":"deterministic","code":"pt_BR"},"components":[{"type":"body","parameters":[{"type":"text","text":"rye"},{"type":"text","text":"2"}]}]}}`},
	{"whatsapp_send_media", args{"to": "16505550123", "mediaUrl": picture, "mediaType": "document", "caption": "Menu", "filename": "menu.pdf"},
		message + `"type":"document","document":{"link":"` + picture + `","caption":"Menu","filename":"menu.pdf"}}`},
	{"whatsapp_send_media", args{"to": "16505550123", "mediaUrl": picture, "mediaType": "audio", "caption": "Menu", "filename": "menu.pdf"}, message + `"type":"audio","audio":{"link":"` + picture + `"}}`},
	{"whatsapp_send_media", args{"to": "16505550123", "mediaUrl": picture, "mediaType": "image", "caption": "Menu", "filename": "menu.pdf"}, message + `"type":"image","image":{"link":"` + picture + `","caption":"Menu"}}`},
	{"whatsapp_send_reaction", args{"to": "16505550123", "messageId": "wamid.A/B=", "emoji": ""}, message + `"type":"reaction","reaction":{"message_id":"wamid.A/B=","emoji":""}}`},
	{"whatsapp_mark_as_read", args{"messageId": "wamid.A", "phoneNumberId": "44"}, "POST " + graph + `/44/messages {"messaging_product":"whatsapp","status":"read","message_id":"wamid.A"}`},
	{"whatsapp_get_business_profile", args{}, "GET " + graph + "/44/whatsapp_business_profile fields=about,address,description,email,profile_picture_url,websites,vertical"},
	{"whatsapp_list_templates", args{"wabaId": "4"}, "GET " + graph + "/4/message_templates fields=id,name,status,category,language,components&limit=25"},
	{"whatsapp_get_media_url", args{"mediaId": "45"}, "GET " + graph + "/45"},

	{"google_business_list_accounts", args{"cursor": "C"}, "GET mybusinessaccountmanagement.googleapis.com/v1/accounts pageToken=C"},
	{"google_business_list_locations", args{"accountId": "accounts/5"}, "GET " + details + "/accounts/5/locations pageSize=20&" + readMask},
	{"google_business_get_location", args{"locationId": "locations/55"}, "GET " + details + "/locations/55 " + readMask},
	{"google_business_list_reviews", args{"accountId": "5", "locationId": "55", "orderBy": "rating desc"}, "GET " + location + "/reviews orderBy=rating desc&pageSize=20"},
	{"google_business_reply_to_review", args{"accountId": "5", "locationId": "55", "reviewId": "Ab-_", "comment": "Thanks"}, "PUT " + location + `/reviews/Ab-_/reply {"comment":"Thanks"}`},
	{"google_business_create_post", args{"accountId": "5", "locationId": "55", "summary": "Open", "imageUrl": picture, "ctaType": "ORDER", "ctaUrl": "https://bakery.example"},
		"POST " + location + `/localPosts {"languageCode":"en","summary":"Open","topicType":"STANDARD","media":[{"mediaFormat":"PHOTO","sourceUrl":"` + picture + `"}],"callToAction":{"actionType":"ORDER","url":"https://bakery.example"}}`},

	{"youtube_get_channel", args{"handle": "@bakery"}, "GET " + youTube + "/channels forHandle=bakery&part=snippet,statistics,contentDetails,brandingSettings"},
	{"youtube_list_videos", args{"channelId": "UC6"}, "GET " + youTube + "/channels id=UC6&part=contentDetails\nGET " + youTube + "/playlistItems maxResults=10&part=snippet,contentDetails&playlistId=UU6"},
	{"youtube_list_videos", args{"channelId": "UC6", "order": "viewCount"}, "GET " + youTube + "/search channelId=UC6&maxResults=10&order=viewCount&part=snippet&type=video"},
	{"youtube_get_video", args{"videoId": "v1"}, "GET " + youTube + "/videos id=v1&part=snippet,statistics,contentDetails,status"},
	{"youtube_search", args{"query": "rye"}, "GET " + youTube + "/search maxResults=10&part=snippet&q=rye&type=video"},
	{"youtube_list_comments", args{"videoId": "v1"}, "GET " + youTube + "/commentThreads maxResults=20&order=relevance&part=snippet,replies&videoId=v1"},
	{"youtube_reply_to_comment", args{"parentCommentId": "Ug1", "text": "Thanks"}, "POST " + youTube + `/comments part=snippet {"snippet":{"parentId":"Ug1","textOriginal":"Thanks"}}`},
	{"youtube_update_video", args{"videoId": "v1", "title": "New", "categoryId": "22"}, "GET " + youTube + "/videos id=v1&part=snippet\nPUT " + youTube +
		`/videos part=snippet {"id":"v1","snippet":{"title":"New","categoryId":"22","description":"Kept","tags":["kept"],"defaultLanguage":"de"}}`},
	{"youtube_update_video", args{"videoId": "v1", "title": "New", "categoryId": "22", "description": "", "tags": "a, ,b", "privacyStatus": "public"},
		"GET " + youTube + "/videos id=v1&part=snippet,status\nPUT " + youTube + `/videos part=snippet,status {"id":"v1","snippet":{"title":"New","categoryId":"22","description":"","tags":["a","b"],"defaultLanguage":"de"},` +
			`"status":{"privacyStatus":"public","license":"youtube","embeddable":false}}`},

	{"google_ads_list_accounts", args{}, "GET " + ads + "/customers:listAccessibleCustomers"},
	{"google_ads_list_campaigns", args{"onlyEnabled": true, "customerId": "7-7"}, adsSearch + "campaign.id, campaign.name, campaign.status, campaign.advertising_channel_type, campaign_budget.amount_micros" +
		metrics + `campaign WHERE segments.date DURING LAST_30_DAYS AND campaign.status = 'ENABLED' ORDER BY metrics.impressions DESC"}`},
	{"google_ads_campaign_performance", args{"campaignId": "7-8", "dateRange": "TODAY"}, adsSearch + "campaign.id, campaign.name, segments.date" +
		metrics + `campaign WHERE segments.date DURING TODAY AND campaign.id = 78 ORDER BY segments.date DESC"}`},
	{"google_ads_list_ad_groups", args{}, adsSearch + "ad_group.id, ad_group.name, ad_group.status, campaign.id, campaign.name" +
		metrics + `ad_group WHERE segments.date DURING LAST_30_DAYS ORDER BY metrics.impressions DESC"}`},
	{"google_ads_keyword_performance", args{}, adsSearch + "ad_group_criterion.keyword.text, ad_group_criterion.keyword.match_type, ad_group.name, campaign.name" +
		metrics + `keyword_view WHERE segments.date DURING LAST_30_DAYS ORDER BY metrics.impressions DESC LIMIT 50"}`},
	{"google_ads_run_query", args{"query": "SELECT customer.id FROM customer", "cursor": "skip:3:P"}, adsSearch + `customer.id FROM customer","pageToken":"P"}`},
	{"google_ads_update_campaign_status", args{"campaignId": "78", "status": "PAUSED"},
		"POST " + ads + `/customers/77/campaigns:mutate {"operations":[{"update":{"resourceName":"customers/77/campaigns/78","status":"PAUSED"},"updateMask":"status"}]}`},
	{"google_ads_update_campaign_status", args{"campaignId": "78", "status": "REMOVED"}, "POST " + ads + `/customers/77/campaigns:mutate {"operations":[{"remove":"customers/77/campaigns/78"}]}`},

	{"ga4_list_accounts", args{}, "GET " + admin + "/accounts"},
	{"ga4_list_properties", args{"accountId": "8"}, "GET " + admin + "/properties filter=parent:accounts/8"},
	{"ga4_report", args{"metrics": "sessions, keyEvents", "dimensions": "date", "propertyId": "88", "cursor": "50"},
		lastMonth + `"metrics":[{"name":"sessions"},{"name":"keyEvents"}],"dimensions":[{"name":"date"}],"limit":"50","offset":"50"}`},
	{"ga4_traffic_overview", args{}, lastMonth + `"metrics":[{"name":"activeUsers"},{"name":"sessions"},{"name":"engagementRate"},{"name":"averageSessionDuration"},{"name":"keyEvents"}],` +
		`"dimensions":[{"name":"sessionDefaultChannelGroup"}],"orderBys":[{"metric":{"metricName":"sessions"},"desc":true}],"limit":"25"}`},
	{"ga4_top_pages", args{}, lastMonth + `"metrics":[{"name":"screenPageViews"},{"name":"activeUsers"},{"name":"averageSessionDuration"}],` +
		`"dimensions":[{"name":"pagePath"},{"name":"pageTitle"}],"orderBys":[{"metric":{"metricName":"screenPageViews"},"desc":true}],"limit":"25"}`},
	{"ga4_realtime", args{}, "POST " + property + `:runRealtimeReport {"metrics":[{"name":"activeUsers"}],"dimensions":[{"name":"country"},{"name":"unifiedScreenName"}],"limit":"50"}`},
	{"ga4_list_metadata", args{}, "GET " + property + "/metadata"},
}

// lastPost is the case's last request that is no GET, or "".
func (c toolCase) lastPost() (last string) {
	for request := range strings.SplitSeq(c.sends, "\n") {
		if !strings.HasPrefix(request, "GET") {
			last = request
		}
	}
	return last
}
