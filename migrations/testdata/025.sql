-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: aae6a40ca957d824eda4f0efa4cd7b858c3c0ae5ec99ec0023cb8e5a95a45e2a
-- secret.key: 439240743de80a2fc6e280b6c3ba19ba9d3f1223a2c17a99360bc10c2ac8508c
-- agent key: stp_mcp_ed972cd05a66061cad00d1dcd449241b007ef6be9925edf39f1f0b3ceacf7e3d

BEGIN;

INSERT OR REPLACE INTO account_invitations (hash, workspace_id, network, maker_id, expires_at) VALUES
('b4fe308b72645eaa4652129e7e2761a4eb58a2f8cda16fa41ebc6bed631ce35e', '00dc6acf-ac00-7001-84af-21b48f74d301', 'bluesky', '', 947289600000);

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-a866-0964cbe18be2', '00dc6acf-ac00-7001-84af-21b48f74d301', 'practice', 'b09884537d7b2ac1', 'practice', 'Practice (publishes nowhere)', '', 0, '', '', '', '', 0, 946684800000, 0, X'2829CD40D6C5C8CFD580C3E07F70152AC2775F2592CC1168C8140FF29DCA'),
('00dc6acf-ac00-7007-b887-569be5123486', '00dc6acf-ac00-7001-84af-21b48f74d301', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500},"polls":{"max_options":0,"max_characters_per_option":0,"min_expiration":0,"max_expiration":0}},"read_at":"2000-01-01T00:00:00Z"}', '', '', 0, 946684800000, 0, X'8010DFE587A978061FB987C8022E71FE92BB92E9CBB17A093B1D2C4AC0A093F561D67C8BB6DBFCD988BCC8E639EF133E8177AC9E6777CA9CFD');

INSERT OR REPLACE INTO amendments (id, workspace_id, account_id, post_id, kind, part, old_text, text, author, agent_id, created_at, status, reason, ungranted, decided_by, next_at, left_at, ended_at) VALUES
('00dc6b06-a638-7006-b231-bcd47020fc73', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', '00dc6b06-a638-7002-9837-8b8c9d0e63e8', 'edit', 0, 'Open lat', 'Open late', 'operator', '', 946688403000, 'done', '', 0, '', 0, 946688403000, 946688403000);

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-9fbf-ea060e040275', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-98de-301d3eebeff1', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-a7e0-de72cd8c2de8.'),
(3, 946684800000, '00dc6acf-ac00-7009-9cdb-de4b921492dc', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'invite_account_owner', '', 'ok', 0, '', '', '', 'operator', 'Made a link that connects a Bluesky account.'),
(4, 946684800000, '00dc6acf-ac00-700a-bf2e-e68e8adac6e0', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-b887-569be5123486","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(5, 946684800000, '00dc6acf-ac00-700c-bc19-11b1ffc03ee1', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700d-b367-ecf6b061117a), with publish access to all accounts.'),
(6, 946684800000, '00dc6acf-ac00-700e-9622-61d0f98789d7', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'c1ca2c59-1750-5cde-836b-a1f4c94c03c2', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-b887-569be5123486"}', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'test agent', 'Made post 00dc6acf-ac00-7010-b9f3-13c6bbedf29d.'),
(7, 946684800000, '00dc6acf-ac00-7012-90b7-7034bf40a537', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'c1ca2c59-1750-5cde-836b-a1f4c94c03c2', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg.'),
(8, 946684800000, '00dc6acf-ac00-7014-8529-e3e07053165a', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'http', 'receive_upload', '', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg, of 17257 bytes.'),
(9, 946684800000, '00dc6acf-ac00-7016-b972-bda0a066506a', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'c1ca2c59-1750-5cde-836b-a1f4c94c03c2', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2"}', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'test agent', 'Made post 00dc6acf-ac00-7018-8c00-521976412976.'),
(10, 946684800000, '00dc6acf-ac00-701a-af9c-0accba0034a6', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'c1ca2c59-1750-5cde-836b-a1f4c94c03c2', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2"}', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'test agent', 'Made post 00dc6acf-ac00-701c-bd7b-910622a41e1f.'),
(11, 946684800000, '00dc6acf-ac00-701d-af86-593b9da359db', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'c1ca2c59-1750-5cde-836b-a1f4c94c03c2', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2"}', 'ok', 0, 'd2d13220ac2992fca7db44287ebe04b5', '', '', 'test agent', 'Made post 00dc6acf-ac00-701f-802b-9673614800c0.'),
(12, 946688403000, '00dc6b06-a638-7000-9ee0-314ccad67830', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'post_now', '{"social_account_ids":["00dc6acf-ac00-7002-a866-0964cbe18be2"],"description":"Open lat","draft":false}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-7002-9837-8b8c9d0e63e8'),
(13, 946688403000, '00dc6b06-a638-7005-8d0f-045d70bb392c', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'edit_published_post', '{"post_id":"00dc6b06-a638-7002-9837-8b8c9d0e63e8","part":1,"description":"Open late"}', 'ok', 0, '', '', '', 'operator', 'Asked to edit part 1 of post 00dc6b06-a638-7002-9837-8b8c9d0e63e8.'),
(14, 946688403000, '00dc6b06-a638-7008-a9d5-a379c825c19d', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'schedule_post', '{"social_account_ids":["00dc6acf-ac00-7002-a866-0964cbe18be2"],"description":"Half price","draft":true}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-700a-be26-4a8d2f132a42'),
(15, 946688403000, '00dc6b06-a638-700b-8357-d53cdf07bdaa', '00dc6acf-ac00-7001-84af-21b48f74d301', '', '', 'cli', 'reject_post', '{"drafts":[{"post_id":"00dc6b06-a638-700a-be26-4a8d2f132a42","revision":1}],"note":"No sales"}', 'ok', 0, '', '', '', 'operator', 'Rejected post 00dc6b06-a638-700a-be26-4a8d2f132a42, which is cancelled at revision 2.'),
(16, 946688403000, '00dc6b06-a638-7010-9490-f841052b82e9', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO declined_content (id, workspace_id, post_id, fingerprint, options, decision, note) VALUES
('00dc6b06-a638-700c-a429-5a3fa8e8c937', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6b06-a638-700a-be26-4a8d2f132a42', 3212399561319209999, '', 'rejected', 'No sales');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at, commands) VALUES
(1, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7008-bb0a-3958555da7ab', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-b887-569be5123486","social_account_id":"00dc6acf-ac00-7007-b887-569be5123486","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0, ''),
(2, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7011-9dde-b1f59e6ba7fe', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7010-b9f3-13c6bbedf29d","batch_id":"00dc6acfac00700fb21d074eed088f0f","social_account_id":"00dc6acf-ac00-7007-b887-569be5123486","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0, ''),
(3, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7019-b9f6-a7173e36abdf', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7018-8c00-521976412976","batch_id":"00dc6acfac0070179df6e86de5843068","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0, ''),
(4, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7020-8cf3-aaae2b1e03fa', 'post.scheduled', '{"post_id":"00dc6acf-ac00-701f-802b-9673614800c0","batch_id":"00dc6acfac00701e99fa910ed55fcc61","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(5, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7022-a656-abaf4002ae6f', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-701f-802b-9673614800c0","batch_id":"00dc6acfac00701e99fa910ed55fcc61","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account.', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, 'If it is there: postern posts settle 00dc6acf-ac00-701f-802b-9673614800c0 posted
If it is not: postern posts settle 00dc6acf-ac00-701f-802b-9673614800c0 again'),
(6, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7023-8ab9-de5c4b156f21', 'post.published', '{"post_id":"00dc6acf-ac00-7010-b9f3-13c6bbedf29d","batch_id":"00dc6acfac00700fb21d074eed088f0f","social_account_id":"00dc6acf-ac00-7007-b887-569be5123486","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(7, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6b06-a638-7003-b7a2-de54477ab160', 'post.scheduled', '{"post_id":"00dc6b06-a638-7002-9837-8b8c9d0e63e8","batch_id":"00dc6b06a6387001a204b245784049f4","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(8, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6b06-a638-7004-b5dd-7218b1ee70f9', 'post.published', '{"post_id":"00dc6b06-a638-7002-9837-8b8c9d0e63e8","batch_id":"00dc6b06a6387001a204b245784049f4","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(9, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6b06-a638-7007-87c3-a73c5142dcf1', 'post.edited', '{"post_id":"00dc6b06-a638-7002-9837-8b8c9d0e63e8","batch_id":"00dc6b06a6387001a204b245784049f4","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(10, '00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6b06-a638-700d-a621-53a2d7b9c9a6', 'post.rejected', '{"post_id":"00dc6b06-a638-700a-be26-4a8d2f132a42","batch_id":"00dc6b06a638700981d23c28e7d0a394","social_account_id":"00dc6acf-ac00-7002-a866-0964cbe18be2","platform":"practice","revision":1,"decision":"rejected","note":"No sales"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7021-a5ab-35a375587b17', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-bd89-8d965c460c46', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-b3af-2b655c18a546', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO feed_articles (id, feed_id, workspace_id, id_mark, link_mark, path_mark, title_mark, summary_mark, published_at, offered_at, batch_id, accounts) VALUES
('article', 'blog', '00dc6acf-ac00-7001-84af-21b48f74d301', 0, 0, 0, 0, 0, 0, 946688403000, '', '');

INSERT OR REPLACE INTO feeds (id, workspace_id, address, host, accounts, template, publish, maker_id, made_by, created_at, removed_at, revision, title, listed, etag, last_modified, checked_at, next_at, error, failing_since, alerted, gap_from, gap_until, gap_copied) VALUES
('blog', '00dc6acf-ac00-7001-84af-21b48f74d301', NULL, 'bakery.example', '00dc6acf-ac00-7007-b887-569be5123486', '', 0, '', '', 0, 946688403000, 0, '', 0, '', '', 0, 0, '', 0, 0, 0, 0, 0);

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-7010-b9f3-13c6bbedf29d', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7007-b887-569be5123486', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at, missing) VALUES
('00dc6acf-ac00-7010-b9f3-13c6bbedf29d', '00dc6acf-ac00-7007-b887-569be5123486', 'mastodon', 946684800000, 946771200000, 946688402000, 0);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-b887-569be5123486', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born, secrets_revision, backup_target, backup_target_since, backup_name, backup_sent_at, backup_tried_at, backup_trouble, backup_failed_told_at, backup_overdue_told_at) VALUES
('92f6ae2b39251ff57d21a3881ae3ab1144a29d4f717ca622fa884086287efe97', -2780234973967065332, 9994630, 1799071525901385194, -4031689905293467939, '', 0, '', 0, 0, '', 0, 0);

INSERT OR REPLACE INTO followers (account_id, day, count) VALUES
('00dc6acf-ac00-7002-a866-0964cbe18be2', '2000-01-01', 0),
('00dc6acf-ac00-7007-b887-569be5123486', '2000-01-01', 12);

INSERT OR REPLACE INTO form_answers (id, workspace_id, created_at, sealed) VALUES
('form', '00dc6acf-ac00-7001-84af-21b48f74d301', 946688403000, X'7365616C6564');

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7013-89af-a7ee994bfdd7', '00dc6acf-ac00-7001-84af-21b48f74d301', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7012-8347-161de73eedc9', '00dc6b06-a638-700f-943e-3bee69743b7b', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('d780a13f088e8f1089cf90b1ffcf9306bf3e325b4a89a599fd24d7d5aa5854bf', '00dc6acf-ac00-700d-b367-ecf6b061117a', '00dc6acf-ac00-7001-84af-21b48f74d301', 'test agent', 'stp_mcp_ed972cd05a66061c', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('2320eb61423fea2f75d068aad605da8aed9856236d7c50ac430bc669176e0462', '00dc6b06-a638-7011-af2a-f82c44fd3cbc', '00dc6b06-a638-700f-943e-3bee69743b7b', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to, frames, stripped_size, name, cleaned, encoding, pages) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg', '00dc6acf-ac00-7001-84af-21b48f74d301', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700d-b367-ecf6b061117a', 1, 17257, 'file', 0, '', 0);

INSERT OR REPLACE INTO members (user_id, workspace_id, role) VALUES
('00dc6b06-a638-700f-943e-3bee69743b7b', '00dc6acf-ac00-7001-84af-21b48f74d301', 'editor');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-84af-21b48f74d301', 946688403000, X'E9864E8BF527B139ECE283CC159DB94CD780038925515AF335E8A6F9F892');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7012-8347-161de73eedc9', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-700f-943e-3bee69743b7b', '00dc6acf-ac00-7001-84af-21b48f74d301', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, '02139441e2805fe5751f36e3ba47dc86f62ef30cb0f7664d010f92a4eb4e64da', 'code', '00dc6b06-a638-7013-89af-a7ee994bfdd7', 946688703000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7018-8c00-521976412976', '00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to, decision, review_note, former, reminded_for, approval_reasons, settled_breaches, cost, key_time) VALUES
(1, '00dc6acf-ac00-7010-b9f3-13c6bbedf29d', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7007-b887-569be5123486', 'mastodon', 1, '', 0, '00dc6acfac00700fb21d074eed088f0f', '', 'mcp', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 4051042510752837029, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'36132F26D8E66DFB743375475E16F1441ABFF42D934D2694638C478588BFF546F9F4186C2ED200231F746443811E9B47760CAF2472DD01E19CE9D560AF28F9092289F6B58835F6602218E68561240E0BF66FB56CCC456EC085C3646DA68395E0D5EA75656FD392E533E1BBD72BC20331147F7C09A106B7BA9F877E2B1CCEAA42BC0021AE738639FC3D346AD47CC02DD431AFCFCB759D9FE9B4D528C76EF27E4071B3A079D9AB82183A80F13B4F69FDFDF6F3F3B69B82E592A509AD23D890B1E8166F64DCAECFE22FEBB7FBE744750BBFAB3F', '', 0, 0, 0, '00dc6acf-ac00-700d-b367-ecf6b061117a', '00dc6acf-ac00-700d-b367-ecf6b061117a', '', '', '', 0, '', '', 0, 0),
(2, '00dc6acf-ac00-7018-8c00-521976412976', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 'practice', 0, '', 0, '00dc6acfac0070179df6e86de5843068', '00dc6acf-ac00-7018-8c00-521976412976', 'mcp', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 4249515611746953863, 'image', '00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-b367-ecf6b061117a', '00dc6acf-ac00-700d-b367-ecf6b061117a', '', '', '', 0, '', '', 0, 0),
(3, '00dc6acf-ac00-701c-bd7b-910622a41e1f', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 'practice', 0, '', 0, '00dc6acfac00701b8008d8a6590aea67', '', 'mcp', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'test agent', 946684800000, 'draft', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 4187000328848538192, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-b367-ecf6b061117a', '00dc6acf-ac00-700d-b367-ecf6b061117a', '', '', '', 0, '', '', 0, 0),
(4, '00dc6acf-ac00-701f-802b-9673614800c0', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 'practice', 1, '', 0, '00dc6acfac00701e99fa910ed55fcc61', '', 'mcp', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 5747726598845794219, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'4B1BBEE74974C8811233232A34702EE455B8ED2CE2F9910E5F02A8C138AF27129B347BE1716B7BC2749BDAC18CC7F9F7F41345EED18A15BBC0AD840B2AF1E3DAD4BE3240B8A75399BD334B96ACD83B50A050C4585967886E8DF9B00F01FDC193F32F12528FC0BDD5582CA9EE2B9F4700EE06C92786CA8AE00CE08A523B426BFBA6C8469C883A8366032D1C86B9DAF1A04208CB27D29A5EB3A25C152D1CB2F15094D8AFFEBC44D4963AE607B5E14DE41C4F8D8BB186DC32C88FE6BC5DA3F4C3B51AAED99675A58A09B2CDB1E056C2038D62B6D325251F96CCB6452D43AC48A939EF63CD56D93830', '', 0, 0, 0, '00dc6acf-ac00-700d-b367-ecf6b061117a', '00dc6acf-ac00-700d-b367-ecf6b061117a', '', '', '', 0, '', '', 0, 0),
(5, '00dc6b06-a638-7002-9837-8b8c9d0e63e8', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 'practice', 1, '', 0, '00dc6b06a6387001a204b245784049f4', '', 'cli', '', 'operator', 946688403000, 'posted', 946688403000, 0, 2, 0, '', 0, 0, 946688403000, 0, 0, 946688403000, 1, 'practice-00dc6b06-a638-7002-9837-8b8c9d0e63e8-0', '', '', 8177717818430266103, 'text', '', '', 'Open late', '', '[{"at":"2000-01-01T01:00:03Z","step":"send","result":"posted"},{"at":"2000-01-01T01:00:03Z","step":"edit","result":"The post was edited, as asked for by operator."}]', X'D8263845D939D8D8BFBC99311D8889D5477998A6E87DB9F1AB3D7DAEFD6323C1956956AFBD9CA64FEB05607AB8A551C93DEE843F918680DFCDEC7762C70D25FDAC8F74776B72E56FFDA8BB353A389F163542EB82463146B543020CB1DC3D95373E5B5C3383B3427B2F7E315E210D07737C4EE70B67419CB9DFD8B867516F068998C4859AAA3525BD928F3F1F9F73807E45F8FEDE5034973C1B8D0233B3386FE6E25E6014285FC9564FD28570EFC45B5B3BF6F106EA3CEB', '', 0, 0, 0, '', '', '', '', '', 0, '', '', 0, 0),
(6, '00dc6b06-a638-700a-be26-4a8d2f132a42', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 'practice', 0, '', 0, '00dc6b06a638700981d23c28e7d0a394', '', 'cli', '', 'operator', 946688403000, 'cancelled', 0, 0, 2, 0, 'draft', 1, 0, 946688403000, 0, 0, 0, 0, '', '', '', 3212399561319209999, 'text', '', '', 'Half price', '', '[{"at":"2000-01-01T01:00:03Z","step":"reject","result":"Revision 1 was rejected by operator. No sales"}]', NULL, '', 946688403000, 0, 0, '', '', 'rejected', 'No sales', '', 0, '', '', 0, 0);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-7010-b9f3-13c6bbedf29d', 0, 'mastodon', '114000000000000001', '', 0),
('00dc6b06-a638-7002-9837-8b8c9d0e63e8', 0, 'practice', 'practice-00dc6b06-a638-7002-9837-8b8c9d0e63e8-0', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7018-8c00-521976412976', '00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents, settled_breaches) VALUES
('00dc6acf-ac00-7018-8c00-521976412976', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-7002-a866-0964cbe18be2', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac0070179df6e86de5843068', 'mcp', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'test agent', '00dc6acf-ac00-7018-8c00-521976412976', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-84af-21b48f74d301/00dc6acf-ac00-7013-98e4-aaf1b95ce86f.jpg"}]}', '00dc6acf-ac00-700d-b367-ecf6b061117a', '');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, ''),
('c1ca2c59-1750-5cde-836b-a1f4c94c03c2', '00dc6acf-ac00-7001-84af-21b48f74d301', '00dc6acf-ac00-700d-b367-ecf6b061117a', 'http', '', '', 'd2d13220ac2992fca7db44287ebe04b5', 946684800000, 946684800000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', 'late_limit', X'C2EA81047281842F800082E4C91670999372BC1FC955BCE60F17B9F65EDE8595'),
('00dc6acf-ac00-7001-84af-21b48f74d301', 'timezone', X'0C3EB967EF4C47F83E23EAC610FA412C8494BEA6A4E7BA5B729C5DD48C4280A761AF79871FF157ED8FA513'),
('serve', 'serve_url', X'3AE6A7F2052EEF658771F32D26AAF1CE3C7EFA10F3DC13C144F023D39AE363B1EFE325E5B9D69BA3DD2955993570DCAAE70926');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-b887-569be5123486', '00dc6acf-ac00-7001-84af-21b48f74d301', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO spending (workspace_id, month, amount) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', '2027-01', 15000);

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at, last_failure, last_failure_at, probed_as, probed_at, closed) VALUES
('bakery', 'menu', '', 0, 946688403000, '', 0, '', 0, 0);

INSERT OR REPLACE INTO tenant_history (tenant_id, version, saved_at, saved_by, preset, definition) VALUES
('bakery', 1, 946688403000, '', '', X'FD9690F24E111A4DF08F159DBEED48DEAC4F3790E90D1F3F69274EDF14DE0E6DD7931FF0F738CEC29418037ED81D5507B43C3B3C47D7F7829ED44F2CD9863FC9BD39B0FEB89A308AFCCFB1978858BACB74881596D9D2E1C9F5C15CD8308CADAF34D727E7A8B22284EDB9B26E07692696C9D92F79624F0D88F2DB9F453CBDFBA12ED6689CBA94C66D1D34D6C29D76FE4ED4D893C6F89B592D024E8029471A13E96952FFBB828E0D5AFDD1BC858118072EA646BFB4DFD85E95886CC76FCEE5DD38D76A1A2AAA4258FC0261468C8DEBE3FD12DDCC417A0779381849D9AF2D5A6193327D4DF3D143B09AFAF6300E43E036F454B7855E2C314EBE2206A54D7EA9AFD2982756F463CFE578C39B32F8AAECAA66CCCD3405D7870CEDF85AC2BB15D77790ED39C2153A0FCF583F748523886A5399D6059AC1B052F3A4159E90163B1E7BD32F52B29C9BD5165809EF91502826CF65FF7A4AB61D6CCEF3F21EF51D0C024C09AD6915B3C3C719116E2182102FD8434E4A40ACCBEB98A1750953A0664F8BC3017EB9C00BE69630820E3A2150D75CDAE0D3781986679DE1F3D9AB3949AF1B232BC2080FD18DFE468A70F2FCCBAAC07ED9E8AE8356F3B0562B5E178F0FFFFAF71D8AF77BFC1DB01221F9FED58CA2D2412481B33882D88B');

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition, old_token_hash, old_token_until, closures) VALUES
('bakery', 'cde3c902fe7895a49f3b67ec220720495fa471a424e311c0bdc99b6a1793c680', '00dc6b06-a638-700e-8fa9-7ebcd1e153c4', '', 946688403000, X'FD9690F24E111A4DF08F159DBEED48DEAC4F3790E90D1F3F69274EDF14DE0E6DD7931FF0F738CEC29418037ED81D5507B43C3B3C47D7F7829ED44F2CD9863FC9BD39B0FEB89A308AFCCFB1978858BACB74881596D9D2E1C9F5C15CD8308CADAF34D727E7A8B22284EDB9B26E07692696C9D92F79624F0D88F2DB9F453CBDFBA12ED6689CBA94C66D1D34D6C29D76FE4ED4D893C6F89B592D024E8029471A13E96952FFBB828E0D5AFDD1BC858118072EA646BFB4DFD85E95886CC76FCEE5DD38D76A1A2AAA4258FC0261468C8DEBE3FD12DDCC417A0779381849D9AF2D5A6193327D4DF3D143B09AFAF6300E43E036F454B7855E2C314EBE2206A54D7EA9AFD2982756F463CFE578C39B32F8AAECAA66CCCD3405D7870CEDF85AC2BB15D77790ED39C2153A0FCF583F748523886A5399D6059AC1B052F3A4159E90163B1E7BD32F52B29C9BD5165809EF91502826CF65FF7A4AB61D6CCEF3F21EF51D0C024C09AD6915B3C3C719116E2182102FD8434E4A40ACCBEB98A1750953A0664F8BC3017EB9C00BE69630820E3A2150D75CDAE0D3781986679DE1F3D9AB3949AF1B232BC2080FD18DFE468A70F2FCCBAAC07ED9E8AE8356F3B0562B5E178F0FFFFAF71D8AF77BFC1DB01221F9FED58CA2D2412481B33882D88B', '', 0, 0);

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-a866-0964cbe18be2', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-b887-569be5123486', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-84af-21b48f74d301', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-84af-21b48f74d301', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-700f-943e-3bee69743b7b', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$NUpEWVhORERaVE1MMkFaTk1PT0E2SjJVWEw$YL/HX41jOUQAAH7aKplJVsF8tfEtlbjtuBeaovEpaxo', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-a7e0-de72cd8c2de8', '00dc6acf-ac00-7001-84af-21b48f74d301', 'webhook', 'hooks.example', '', X'6BFD10461EE9D3CF6205D27152C81BFC61B500D50DDE145EFD49B3DAC18A960FBD9F9EF1677BEC4DE88BFE928D92BD6A423217BD2E37188F80729796565CC895D7DF7300E727BB7B0DA6D441E2FF6CD1041E4DF151AFE53F92A7E23ECC8D350466F88FBA24AE51499872CF50E3C544248C5E071CFD7A91597FDB6B318F4097D88F', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at, is_default) VALUES
('00dc6acf-ac00-7001-84af-21b48f74d301', 'default', 'creator', 946684800000, 1);

COMMIT;
