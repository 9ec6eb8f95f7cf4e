-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: aa85e23f61aea627fadb0ae3c3736675a5dfedb6bf15b5c61c0f69061526e828
-- secret.key: 0b45e2e3e1caa504c118bd3f8f65c76b37d22310345e0295b8b58669900faa43
-- agent key: stp_mcp_852722383156e6d394fe07c74785cfcc40e9b17d19c4ae9a445688b7d99ff649

BEGIN;

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-95b2-0d1ddbdf9704', '00dc6acf-ac00-7001-bd02-1151933373e5', 'practice', 'c80e1d430bfa2241', 'practice', 'Practice (publishes nowhere)', '', NULL, '', '', '', '', 0, 946684800000, 0, X'042C9FFE7CED77FF448792EE7250603EC0D7C0F759FD9CD11F0F96FB2562'),
('00dc6acf-ac00-7007-98a5-a891ff2d2fbb', '00dc6acf-ac00-7001-bd02-1151933373e5', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500}}}', '', '', 0, 946684800000, 0, X'1CA63E12BD87DCF591690C08BC755BC149846715B2F876A0B6DD23FBDA8C115BC29713665D4044477611AD054FC1E7C5F2E71FB971DD51831A');

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-9757-bec427b57670', '00dc6acf-ac00-7001-bd02-1151933373e5', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-a7f8-00a3df9bab6f', '00dc6acf-ac00-7001-bd02-1151933373e5', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-a89a-4721c68dfe84.'),
(3, 946684800000, '00dc6acf-ac00-7009-901a-96930e3a4345', '00dc6acf-ac00-7001-bd02-1151933373e5', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(4, 946684800000, '00dc6acf-ac00-700b-b601-70987e644e13', '00dc6acf-ac00-7001-bd02-1151933373e5', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700c-925d-65d854ebed63), with publish access to all accounts.'),
(5, 946684800000, '00dc6acf-ac00-700d-89ce-9692b1bca1cb', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', '14448804-00d0-5728-9906-99be868b1d4c', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb"}', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'test agent', 'Made post 00dc6acf-ac00-700f-8324-68cd78c13291.'),
(6, 946684800000, '00dc6acf-ac00-7011-9fdd-889de1344793', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', '14448804-00d0-5728-9906-99be868b1d4c', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg.'),
(7, 946684800000, '00dc6acf-ac00-7013-92c2-0c57d1bb0358', '00dc6acf-ac00-7001-bd02-1151933373e5', '', '', 'http', 'receive_upload', '', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg, of 17257 bytes.'),
(8, 946684800000, '00dc6acf-ac00-7015-9266-be13cfead605', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', '14448804-00d0-5728-9906-99be868b1d4c', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704"}', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'test agent', 'Made post 00dc6acf-ac00-7017-80c2-3be8183a7834.'),
(9, 946684800000, '00dc6acf-ac00-7019-a221-ed5051618eac', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', '14448804-00d0-5728-9906-99be868b1d4c', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704"}', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'test agent', 'Made post 00dc6acf-ac00-701b-9fe9-e185dba67454.'),
(10, 946684800000, '00dc6acf-ac00-701c-8fdc-7de5968ef43d', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', '14448804-00d0-5728-9906-99be868b1d4c', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704"}', 'ok', 0, 'ee40ad3ff15a0112fed59d855e7c6829', '', '', 'test agent', 'Made post 00dc6acf-ac00-701e-86ad-1b21959ef088.'),
(11, 946688403000, '00dc6b06-a638-7002-8999-08a9617d41ef', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at) VALUES
(1, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7008-8d92-597b83b76fdb', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb","social_account_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0),
(2, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7010-9c7e-dae54168c147', 'post.scheduled', '{"post_id":"00dc6acf-ac00-700f-8324-68cd78c13291","batch_id":"00dc6acfac00700eac43c5c4a8537d73","social_account_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0),
(3, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7018-b9fb-a4ae8126dd72', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7017-80c2-3be8183a7834","batch_id":"00dc6acfac00701681153f3137175486","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0),
(4, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-701f-88f0-3edaa0b1f167', 'post.scheduled', '{"post_id":"00dc6acf-ac00-701e-86ad-1b21959ef088","batch_id":"00dc6acfac00701d8d18f4c2792e4e9c","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(5, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7021-bc17-ce0f82b21426', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-701e-86ad-1b21959ef088","batch_id":"00dc6acfac00701d8d18f4c2792e4e9c","social_account_id":"00dc6acf-ac00-7002-95b2-0d1ddbdf9704","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account. If it is there: postern posts settle 00dc6acf-ac00-701e-86ad-1b21959ef088 posted
If it is not: postern posts settle 00dc6acf-ac00-701e-86ad-1b21959ef088 again', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(6, '00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7022-b778-914a7423a256', 'post.published', '{"post_id":"00dc6acf-ac00-700f-8324-68cd78c13291","batch_id":"00dc6acfac00700eac43c5c4a8537d73","social_account_id":"00dc6acf-ac00-7007-98a5-a891ff2d2fbb","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0);

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7020-90e2-49446ad897a1', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-9d95-0a7c5d914450', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-a1d5-57632446e90e', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-700f-8324-68cd78c13291', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7007-98a5-a891ff2d2fbb', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at) VALUES
('00dc6acf-ac00-700f-8324-68cd78c13291', '00dc6acf-ac00-7007-98a5-a891ff2d2fbb', 'mastodon', 946684800000, 946771200000, 946688402000);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-98a5-a891ff2d2fbb', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born) VALUES
('3db46e157054ef4577e1d53ff94d181e46a8e38f29e7cd5858e85859aae3b43a', 4187337741420938365, 10004944, 1798907186008940381);

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7005-abc6-bfb5a73c1502', '00dc6acf-ac00-7001-bd02-1151933373e5', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7004-a81e-b7cbc6e75e78', '00dc6b06-a638-7001-885d-dcda709db9ca', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('1eb3720dfdb1bbf75663152276209d4c581a2af58c9b5227cbf213196b564053', '00dc6acf-ac00-700c-925d-65d854ebed63', '00dc6acf-ac00-7001-bd02-1151933373e5', 'test agent', 'stp_mcp_852722383156e6d3', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('e338085eaa09ace7c57148340688e1669f72fb4849213e3831fe27367f2448b7', '00dc6b06-a638-7003-9458-7a39e88e5eb9', '00dc6b06-a638-7001-885d-dcda709db9ca', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg', '00dc6acf-ac00-7001-bd02-1151933373e5', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700c-925d-65d854ebed63');

INSERT OR REPLACE INTO members (user_id, workspace_id) VALUES
('00dc6b06-a638-7001-885d-dcda709db9ca', '00dc6acf-ac00-7001-bd02-1151933373e5');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-bd02-1151933373e5', 946688403000, X'713D0E8EA930C7A537A4653FEF60C490C50AF8BC5626244F318DA53CE0F0');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7004-a81e-b7cbc6e75e78', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-7001-885d-dcda709db9ca', '00dc6acf-ac00-7001-bd02-1151933373e5', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, 'fbd1c104f628a6b1c3abefb0fef96174c37c115edb22dd5303e0d1778cfa2338', 'code', '00dc6b06-a638-7005-abc6-bfb5a73c1502', 946688703000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7017-80c2-3be8183a7834', '00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to) VALUES
(1, '00dc6acf-ac00-700f-8324-68cd78c13291', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7007-98a5-a891ff2d2fbb', 'mastodon', 1, '', 0, '00dc6acfac00700eac43c5c4a8537d73', '', 'mcp', '00dc6acf-ac00-700c-925d-65d854ebed63', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 3611327083749553230, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'05879DD539368A37E873EB996BE2E770F2C97BC4E5C653FA328581E300C33CF704E3A6EAAC6AD42688A383901B849A41D2BFA36471C6812B772F57BA8047795730AD03AFA7EF234526873BF0582C5C8DB03DCC7BC7BA19777AD581D4DD3D90DE4D768A2A400205029D682D91BECB373595288FA46F314E42726C8B3656D5461F5DFD46F6E129D40E9CFDECA6146A3F001C6CCC6D08E86E7594BF524ABBD130B82ABA688C8971758970D9D4D0F20A08AA21844881FC345D70B450F494108F62E8B7C9E02799EC69DB4BFE469EB04573316429', '', 0, 0, 0, '00dc6acf-ac00-700c-925d-65d854ebed63', '00dc6acf-ac00-700c-925d-65d854ebed63'),
(2, '00dc6acf-ac00-7017-80c2-3be8183a7834', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7002-95b2-0d1ddbdf9704', 'practice', 0, '', 0, '00dc6acfac00701681153f3137175486', '00dc6acf-ac00-7017-80c2-3be8183a7834', 'mcp', '00dc6acf-ac00-700c-925d-65d854ebed63', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 1439935909916054606, 'image', '00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700c-925d-65d854ebed63', '00dc6acf-ac00-700c-925d-65d854ebed63'),
(3, '00dc6acf-ac00-701b-9fe9-e185dba67454', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7002-95b2-0d1ddbdf9704', 'practice', 0, '', 0, '00dc6acfac00701aad63cb39c4ec53b2', '', 'mcp', '00dc6acf-ac00-700c-925d-65d854ebed63', 'test agent', 946684800000, 'draft', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 2999888236847507590, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700c-925d-65d854ebed63', '00dc6acf-ac00-700c-925d-65d854ebed63'),
(4, '00dc6acf-ac00-701e-86ad-1b21959ef088', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7002-95b2-0d1ddbdf9704', 'practice', 1, '', 0, '00dc6acfac00701d8d18f4c2792e4e9c', '', 'mcp', '00dc6acf-ac00-700c-925d-65d854ebed63', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 3032962674205389191, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'EA6D995D6618BED34FE9FA2C6EE921EEAB092B9508474E2F4641889C7085F47A012F2FE2975679342FBA1B43708675412C6009A1A965C8D9AB1213CEED6653D704885A92ECD52FA4896785721C37D80B3F304D2F0FF7520DCC527D1C1F8B56AC395D4FE0F5570AB52D62860307855022AC31FC628CF67F2118BE8D80DFCE12BB143C5F4A407FB400FAD84CC46004398F37E2806104A02BD411C07CBBD020135D285B4EA8A9DE64129A192F1973B4E3B8820F2D1C56168250CE7328194C82ABB58B949FD2AC5649E768B775AD39A0FC1F880428836803C4398F291AC14DC711A10332C8DC4CE1FC', '', 0, 0, 0, '00dc6acf-ac00-700c-925d-65d854ebed63', '00dc6acf-ac00-700c-925d-65d854ebed63');

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-700f-8324-68cd78c13291', 0, 'mastodon', '114000000000000001', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7017-80c2-3be8183a7834', '00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents) VALUES
('00dc6acf-ac00-7017-80c2-3be8183a7834', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-7002-95b2-0d1ddbdf9704', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac00701681153f3137175486', 'mcp', '00dc6acf-ac00-700c-925d-65d854ebed63', 'test agent', '00dc6acf-ac00-7017-80c2-3be8183a7834', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-bd02-1151933373e5/00dc6acf-ac00-7012-8a7c-7f5c09ef8062.jpg"}]}', '00dc6acf-ac00-700c-925d-65d854ebed63');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('14448804-00d0-5728-9906-99be868b1d4c', '00dc6acf-ac00-7001-bd02-1151933373e5', '00dc6acf-ac00-700c-925d-65d854ebed63', 'http', '', '', 'ee40ad3ff15a0112fed59d855e7c6829', 946684800000, 946684800000, 0, ''),
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', 'late_limit', X'D95396B1EBBDC225AF1F1B87A4EAC78124E51BA9F1A339A418C8241E9B886437'),
('00dc6acf-ac00-7001-bd02-1151933373e5', 'timezone', X'28F3B6983A97F22A4291FD979549C0FD1F36681258F17580DF0ADC319E30328482555E18121AF3ABEAD01D'),
('serve', 'serve_url', X'E716799C45818BD30C73B011FA5DE82045C6249B835537B7EBEB92D078679B59969461ADA748AD243BBED6398A0E6CFF84CDBD');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-98a5-a891ff2d2fbb', '00dc6acf-ac00-7001-bd02-1151933373e5', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at) VALUES
('bakery', 'menu', '', 0, 946688403000);

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition) VALUES
('bakery', 'f4d9588226756e5bd885230f9cb6ed258037eeaec8e2ca01ef2698786f4c870d', '00dc6b06-a638-7000-82db-b25814b13f7b', '', 946688403000, X'BDCA960786C6F090D581A334D9374195F8EBA5E48A202C7C886DE47C8FBCE8C367FDF2EE5F627FFF9B5ACDDF518F318B1F19AC7F814365C96F81F6DFC18FDD47C93992249F2055DC40A7B2CB22DF3A054FC789067874733F0452BD83F7A357B35193F3411B3BB5A7AEDC5D67AB032BBA12C45542F745A57603F74A0642FFC8D6DE9E94AFE4D4308E071236804B26D7A6ECD592DB68898DE19668FC4D11176D980254F5D2C8D013EC61DE43F772285C668EBAA179172E6760D080BFA25C35B820E422D92814F63D6F6B29DA07483A259CA964231563057DFE0B841B11465780ED0FC4A3316C6F9D1D9D2D97172276987A99E5FD299C420A04C1131CB93A268F51ED7D1F562AE26FF064CCD659DDC6C433205C884AE7062D139E2D7C4282FD04ED5396548B49B3E045823D71F61F589700A46ADC61CA50BBA0469A9BC100B34FE3BF3605D633DD068FD76782C427D5971FA83DEAB39BA9D1C3312A5D73428EA666F6E9CBE93DA73E257DD45C60136959A9BEB8834CF52C494A30F616BAF5C46ED50801DA8EA55C213F1BBEBD3D2ADF5E1A7D11156B09B53DE22F501815F910AC2F8CD4B1D4415D6C64D32107B492584CD4E511A03B46CB788EDE48D4A114C4E89C3EAEC02AD5A888EC38C53EE6E430279CE12B97400519');

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-95b2-0d1ddbdf9704', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-98a5-a891ff2d2fbb', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-bd02-1151933373e5', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-bd02-1151933373e5', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-7001-885d-dcda709db9ca', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$WURSSFVZWkZERklKTE5PWEdGQ0lUNkkyTUk$G4wSqA9FVhbMrCbVl/Z+LwJWVZnzoKTnjHkI7pUU9zM', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-a89a-4721c68dfe84', '00dc6acf-ac00-7001-bd02-1151933373e5', 'webhook', 'hooks.example', '', X'5F5E490D188F2FD664FC6C91E74BD109F92E58A6198BD687DE36F583522B15A64043227FE5F6D1B0C2359EBE994AA7057CBE90FE7F50964B5AD0679D0368E97239147E613E6CB79A7256B83688870F465BF2A5C8E55335CE9832F718705597D3CBF55E081C791E828ABAB11508DA1A8A70D44DCBB4A3744B11937E5323C5DFB11C', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at) VALUES
('00dc6acf-ac00-7001-bd02-1151933373e5', 'default', 'creator', 946684800000);

COMMIT;
