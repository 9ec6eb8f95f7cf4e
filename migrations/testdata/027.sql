-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: c418898a38a77ac6d776d70c65f72484f91df53169f10a7c5e04353253a431d2
-- secret.key: 21f1bbd4cb081ef20b91c1ea9e8ad95c09b71b0f56b1934fbdaa00920bd1e37d
-- agent key: stp_mcp_149dfff11034bb698ec4394905d75872b4afd7c54f4d817d7aa8114d184c29ce

BEGIN;

INSERT OR REPLACE INTO account_invitations (hash, workspace_id, network, maker_id, expires_at) VALUES
('5f00793c460b19bc527d8a79997a6821c255aecb1fa135ecf8c9ac713524a115', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'bluesky', '', 947289600000);

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-b1ce-ab73a545e014', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'practice', 'c85b5bebe9ec6331', 'practice', 'Practice (publishes nowhere)', '', 0, '', '', '', '', 0, 946684800000, 0, X'4BDE2D48733EF64417536639988D382FD0DDEFE8179742FD396765B98923'),
('00dc6acf-ac00-7007-b273-d5bb80e62a80', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500},"polls":{"max_options":0,"max_characters_per_option":0,"min_expiration":0,"max_expiration":0}},"read_at":"2000-01-01T00:00:00Z"}', '', '', 0, 946684800000, 0, X'B81E845840C4D7E5E9848F349D7DFFE9B8D8576A2F3FCD08AAF777119CAABB90B84EAE48BFAC0620098F10397E3733729AB94591B48DCC0420');

INSERT OR REPLACE INTO amendments (id, workspace_id, account_id, post_id, kind, part, old_text, text, author, agent_id, created_at, status, reason, ungranted, decided_by, next_at, left_at, ended_at) VALUES
('00dc6b06-a638-7006-b9ee-126eec35b6a7', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', '00dc6b06-a638-7002-81b7-c412f60d63e3', 'edit', 0, 'Open lat', 'Open late', 'operator', '', 946688403000, 'done', '', 0, '', 0, 946688403000, 946688403000);

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-aba3-6883f15beffe', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-a9f8-fcd4758ff20f', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-a140-ab1d8f9a25a5.'),
(3, 946684800000, '00dc6acf-ac00-7009-84ad-10f2f8e092a7', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'invite_account_owner', '', 'ok', 0, '', '', '', 'operator', 'Made a link that connects a Bluesky account.'),
(4, 946684800000, '00dc6acf-ac00-700a-8160-2b629c6ecf1a', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(5, 946684800000, '00dc6acf-ac00-700c-9409-307be3ca471b', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700d-9d8c-fd369a49b99f), with publish access to all accounts.'),
(6, 946684800000, '00dc6acf-ac00-700e-b561-18e1927a386b', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'bb7b9963-8bed-5646-9496-3d19c0259fcd', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80"}', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'test agent', 'Made post 00dc6acf-ac00-7010-9b15-804e678fbfa2.'),
(7, 946684800000, '00dc6acf-ac00-7012-8a8b-2ec201698cc8', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'bb7b9963-8bed-5646-9496-3d19c0259fcd', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg.'),
(8, 946684800000, '00dc6acf-ac00-7014-87e1-bb3835f43485', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'http', 'receive_upload', '', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg, of 17257 bytes.'),
(9, 946684800000, '00dc6acf-ac00-7016-b697-d119abf09906', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'bb7b9963-8bed-5646-9496-3d19c0259fcd', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014"}', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'test agent', 'Made post 00dc6acf-ac00-7018-8cc0-bc2125bfb80f.'),
(10, 946684800000, '00dc6acf-ac00-701a-b937-3ed6031c891b', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'bb7b9963-8bed-5646-9496-3d19c0259fcd', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014"}', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'test agent', 'Made post 00dc6acf-ac00-701c-aff7-aa2ed0943e7f.'),
(11, 946684800000, '00dc6acf-ac00-701d-94d8-f0a25a84cc05', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'bb7b9963-8bed-5646-9496-3d19c0259fcd', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014"}', 'ok', 0, 'b4dd77c0bf3c79f3ee13466d4d4c129f', '', '', 'test agent', 'Made post 00dc6acf-ac00-701f-aa62-c690912d9a8e.'),
(12, 946688403000, '00dc6b06-a638-7000-aa85-89e6f1de6cbc', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'post_now', '{"social_account_ids":["00dc6acf-ac00-7002-b1ce-ab73a545e014"],"description":"Open lat","draft":false}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-7002-81b7-c412f60d63e3'),
(13, 946688403000, '00dc6b06-a638-7005-b626-8cc1c8a6888b', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'edit_published_post', '{"post_id":"00dc6b06-a638-7002-81b7-c412f60d63e3","part":1,"description":"Open late"}', 'ok', 0, '', '', '', 'operator', 'Asked to edit part 1 of post 00dc6b06-a638-7002-81b7-c412f60d63e3.'),
(14, 946688403000, '00dc6b06-a638-7008-9a18-3045d0f97ec2', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'schedule_post', '{"social_account_ids":["00dc6acf-ac00-7002-b1ce-ab73a545e014"],"description":"Half price","draft":true}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-700a-bd82-976a7e3c5d3f'),
(15, 946688403000, '00dc6b06-a638-700b-ad8e-7b4e13acfcb7', '00dc6acf-ac00-7001-b016-b00e24ee064e', '', '', 'cli', 'reject_post', '{"drafts":[{"post_id":"00dc6b06-a638-700a-bd82-976a7e3c5d3f","revision":1}],"note":"No sales"}', 'ok', 0, '', '', '', 'operator', 'Rejected post 00dc6b06-a638-700a-bd82-976a7e3c5d3f, which is cancelled at revision 2.'),
(16, 946688403000, '00dc6b06-a638-7010-81f7-616fd5680d38', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO declined_content (id, workspace_id, post_id, fingerprint, options, decision, note) VALUES
('00dc6b06-a638-700c-a660-addce62ca507', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6b06-a638-700a-bd82-976a7e3c5d3f', 5240125029042212124, '', 'rejected', 'No sales');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at, commands) VALUES
(1, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7008-9d55-c3fbf9874a05', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80","social_account_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0, ''),
(2, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7011-9a0b-3d2639abef79', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7010-9b15-804e678fbfa2","batch_id":"00dc6acfac00700f8685b6981cf2eb24","social_account_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0, ''),
(3, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7019-ad6d-2962ab8385ec', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7018-8cc0-bc2125bfb80f","batch_id":"00dc6acfac007017862c88af98dc45c1","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0, ''),
(4, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7020-86be-369dc8d4c1fa', 'post.scheduled', '{"post_id":"00dc6acf-ac00-701f-aa62-c690912d9a8e","batch_id":"00dc6acfac00701e906dddf4218f1a68","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(5, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7022-aacd-a4e93a2ad3a1', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-701f-aa62-c690912d9a8e","batch_id":"00dc6acfac00701e906dddf4218f1a68","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account.', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, 'If it is there: postern posts settle 00dc6acf-ac00-701f-aa62-c690912d9a8e posted
If it is not: postern posts settle 00dc6acf-ac00-701f-aa62-c690912d9a8e again'),
(6, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7023-b5f2-35d223005abe', 'post.published', '{"post_id":"00dc6acf-ac00-7010-9b15-804e678fbfa2","batch_id":"00dc6acfac00700f8685b6981cf2eb24","social_account_id":"00dc6acf-ac00-7007-b273-d5bb80e62a80","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(7, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6b06-a638-7003-a6b0-8cc623e606ac', 'post.scheduled', '{"post_id":"00dc6b06-a638-7002-81b7-c412f60d63e3","batch_id":"00dc6b06a63870019526566a0cf410a0","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(8, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6b06-a638-7004-a449-72a72859abcf', 'post.published', '{"post_id":"00dc6b06-a638-7002-81b7-c412f60d63e3","batch_id":"00dc6b06a63870019526566a0cf410a0","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(9, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6b06-a638-7007-93b6-50b82579a171', 'post.edited', '{"post_id":"00dc6b06-a638-7002-81b7-c412f60d63e3","batch_id":"00dc6b06a63870019526566a0cf410a0","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(10, '00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6b06-a638-700d-992e-2d684c6acff6', 'post.rejected', '{"post_id":"00dc6b06-a638-700a-bd82-976a7e3c5d3f","batch_id":"00dc6b06a63870099c706f8787739f5d","social_account_id":"00dc6acf-ac00-7002-b1ce-ab73a545e014","platform":"practice","revision":1,"decision":"rejected","note":"No sales"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7021-900c-04603befbee0', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-bb2e-31db1519d244', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-91e3-e6923e00182f', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO feed_articles (id, feed_id, workspace_id, id_mark, link_mark, path_mark, title_mark, summary_mark, published_at, offered_at, batch_id, accounts) VALUES
('article', 'blog', '00dc6acf-ac00-7001-b016-b00e24ee064e', 0, 0, 0, 0, 0, 0, 946688403000, '', '');

INSERT OR REPLACE INTO feeds (id, workspace_id, address, host, accounts, template, publish, maker_id, made_by, created_at, removed_at, revision, title, listed, etag, last_modified, checked_at, next_at, error, failing_since, alerted, gap_from, gap_until, gap_copied) VALUES
('blog', '00dc6acf-ac00-7001-b016-b00e24ee064e', NULL, 'bakery.example', '00dc6acf-ac00-7007-b273-d5bb80e62a80', '', 0, '', '', 0, 946688403000, 0, '', 0, '', '', 0, 0, '', 0, 0, 0, 0, 0);

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-7010-9b15-804e678fbfa2', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7007-b273-d5bb80e62a80', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at, missing) VALUES
('00dc6acf-ac00-7010-9b15-804e678fbfa2', '00dc6acf-ac00-7007-b273-d5bb80e62a80', 'mastodon', 946684800000, 946771200000, 946688402000, 0);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-b273-d5bb80e62a80', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born, secrets_revision, backup_target, backup_target_since, backup_name, backup_sent_at, backup_tried_at, backup_trouble, backup_failed_told_at, backup_overdue_told_at, sessions_revision) VALUES
('427b8a463873ce936edb1fc832eee34c126aabc8be40e63724245102e2502ee0', 5819859975745744028, 10011257, 1799071943391266078, 621577577903238321, '', 0, '', 0, 0, '', 0, 0, 1);

INSERT OR REPLACE INTO followers (account_id, day, count) VALUES
('00dc6acf-ac00-7002-b1ce-ab73a545e014', '2000-01-01', 0),
('00dc6acf-ac00-7007-b273-d5bb80e62a80', '2000-01-01', 12);

INSERT OR REPLACE INTO form_answers (id, workspace_id, created_at, sealed) VALUES
('form', '00dc6acf-ac00-7001-b016-b00e24ee064e', 946688403000, X'7365616C6564');

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7013-86db-f8267335c48b', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7012-a97f-4214348d25fa', '00dc6b06-a638-700f-b19e-907ceadfc5c3', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('a5cec8b8f662119e0ba47969cf481602863582dfad8dfda27874d33c3a548cf8', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'test agent', 'stp_mcp_149dfff11034bb69', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('be50edc971b4a92218b49fa6c06eadb51e6cbde1b2e57c6355f11f4ec835b3c2', '00dc6b06-a638-7011-8dc7-53de475020a4', '00dc6b06-a638-700f-b19e-907ceadfc5c3', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to, frames, stripped_size, name, cleaned, encoding, pages) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 1, 17257, 'file', 0, '', 0);

INSERT OR REPLACE INTO members (user_id, workspace_id, role) VALUES
('00dc6b06-a638-700f-b19e-907ceadfc5c3', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'editor');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-b016-b00e24ee064e', 946688403000, X'B0D8156B09A060FD586FC9AAD7BB4B84019E5E5510471BA7E65B766C9833');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7012-a97f-4214348d25fa', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-700f-b19e-907ceadfc5c3', '00dc6acf-ac00-7001-b016-b00e24ee064e', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, 'f88e4ff3dd0b64853c4566fedf9fd4ab6bf3fcb9bbe77901dc557b90910052d5', 'code', '00dc6b06-a638-7013-86db-f8267335c48b', 946688703000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7018-8cc0-bc2125bfb80f', '00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to, decision, review_note, former, reminded_for, approval_reasons, settled_breaches, cost, key_time) VALUES
(1, '00dc6acf-ac00-7010-9b15-804e678fbfa2', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7007-b273-d5bb80e62a80', 'mastodon', 1, '', 0, '00dc6acfac00700f8685b6981cf2eb24', '', 'mcp', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 3405382714202799611, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'A72D8EA88A8BEEC922E49004F06C6BAF873475C7099CAD0F88D0D9079999A287D472BF1E5B26274D7C2BEF7E413BF526A6BB674EC6CBC9A08B9083FE18AAF55D4ECB4F3CDAFFFDAF97AB694079F3FD898F49E62D908DDFFDE7F664683796E9B1365B78863267C88C92034588E4ABE1F305A2CADEDAC95D61CA264163202BAD70DDE3DA222BA4A9F90763AA0C23E24B3A6DDF83B0E6B0241560A58EAA213BBCE1A24FB553EA33BEDFD2BEFC60D7CD2DF3EADF8EF792F0695BF02589296DCF5CCE1BD8CA9FEFCE61451F6665190D7AA574B7FE', '', 0, 0, 0, '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '', '', '', 0, '', '', 0, 0),
(2, '00dc6acf-ac00-7018-8cc0-bc2125bfb80f', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 'practice', 0, '', 0, '00dc6acfac007017862c88af98dc45c1', '00dc6acf-ac00-7018-8cc0-bc2125bfb80f', 'mcp', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 227134980992006782, 'image', '00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '', '', '', 0, '', '', 0, 0),
(3, '00dc6acf-ac00-701c-aff7-aa2ed0943e7f', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 'practice', 0, '', 0, '00dc6acfac00701baab2931235d462ec', '', 'mcp', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'test agent', 946684800000, 'draft', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 2712507472536769649, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '', '', '', 0, '', '', 0, 0),
(4, '00dc6acf-ac00-701f-aa62-c690912d9a8e', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 'practice', 1, '', 0, '00dc6acfac00701e906dddf4218f1a68', '', 'mcp', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 8056928539695504787, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'D3839CCA11BE11DD897E4F1D39B61A85E5D9444AF05E844127BF1F400B58B7585982A6A9FCA28CF2AE2EDEC78D9759C7B05683BBCA7345A2135993AFA1EE4371C11A1497395AC423053F2D08ECD5A46D51C6BEA4A14FBA572BE865D4E6907A4F2F1D7180277D360BAB0226DAEC37BC3BFC7111B8E85CCAEF6AC33AC563996B09BF262288080C94954D3BAB0BBCF8CB8DCB0E74F9D90C5AC47364D793B7C548039943185FEB1DFCA6EF77E8C4B737A3197F111275A6ABB72FAD15DCF0A81D4ADA2C698715229B599730811D7A87551A1F3D7AAA86A3F76B100AFA3CD45A3034C29473F93591FF62', '', 0, 0, 0, '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '', '', '', 0, '', '', 0, 0),
(5, '00dc6b06-a638-7002-81b7-c412f60d63e3', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 'practice', 1, '', 0, '00dc6b06a63870019526566a0cf410a0', '', 'cli', '', 'operator', 946688403000, 'posted', 946688403000, 0, 2, 0, '', 0, 0, 946688403000, 0, 0, 946688403000, 1, 'practice-00dc6b06-a638-7002-81b7-c412f60d63e3-0', '', '', 1034030570174670070, 'text', '', '', 'Open late', '', '[{"at":"2000-01-01T01:00:03Z","step":"send","result":"posted"},{"at":"2000-01-01T01:00:03Z","step":"edit","result":"The post was edited, as asked for by operator."}]', X'344D08DC9100F5A9B2899989E290386C442E6BAEBC9DC1942E0D7842937D240EC9F18427CF221AEE2EA22F7B59A3EDE7597C89E1FF5726F81E1909317E0D4B57B3DD89412A22D71D8155E7EBFD62746AC47A3B5625D03391F852E63A041AE14A7B62DF0D13B607C7FD868556C72E833F5C9252703970B98F1BDAD65A180ED0C55832A0FAC0502A4FCA9B4C6A3349E33BFA32A4079C7C517CE6B3DDF92FDDD036811723A712A348F678E3603E466976AAA7AE1912BB4A15', '', 0, 0, 0, '', '', '', '', '', 0, '', '', 0, 0),
(6, '00dc6b06-a638-700a-bd82-976a7e3c5d3f', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 'practice', 0, '', 0, '00dc6b06a63870099c706f8787739f5d', '', 'cli', '', 'operator', 946688403000, 'cancelled', 0, 0, 2, 0, 'draft', 1, 0, 946688403000, 0, 0, 0, 0, '', '', '', 5240125029042212124, 'text', '', '', 'Half price', '', '[{"at":"2000-01-01T01:00:03Z","step":"reject","result":"Revision 1 was rejected by operator. No sales"}]', NULL, '', 946688403000, 0, 0, '', '', 'rejected', 'No sales', '', 0, '', '', 0, 0);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-7010-9b15-804e678fbfa2', 0, 'mastodon', '114000000000000001', '', 0),
('00dc6b06-a638-7002-81b7-c412f60d63e3', 0, 'practice', 'practice-00dc6b06-a638-7002-81b7-c412f60d63e3-0', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7018-8cc0-bc2125bfb80f', '00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents, settled_breaches) VALUES
('00dc6acf-ac00-7018-8cc0-bc2125bfb80f', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-7002-b1ce-ab73a545e014', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac007017862c88af98dc45c1', 'mcp', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'test agent', '00dc6acf-ac00-7018-8cc0-bc2125bfb80f', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-b016-b00e24ee064e/00dc6acf-ac00-7013-8def-6220912400e5.jpg"}]}', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', '');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, ''),
('bb7b9963-8bed-5646-9496-3d19c0259fcd', '00dc6acf-ac00-7001-b016-b00e24ee064e', '00dc6acf-ac00-700d-9d8c-fd369a49b99f', 'http', '', '', 'b4dd77c0bf3c79f3ee13466d4d4c129f', 946684800000, 946684800000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', 'late_limit', X'6A22BFF50CEC5909531CED0C42E85D322AE1E82BDA0FE51DDEC3BFCE815C8514'),
('00dc6acf-ac00-7001-b016-b00e24ee064e', 'timezone', X'2C0653CA0AD9C2CE54DC8A3FC6CBCF85EE2519382525ED0D0F24173E1746604E6C3DA17F562BCB59E36A55'),
('serve', 'serve_url', X'7366E4852A55796028FACDE261533918D2BF04FFBFC09821CA047BCE688F212F7FC82AF0E6140A386E9723F6075C624EF5EFFC');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-b273-d5bb80e62a80', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO spending (workspace_id, month, amount) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', '2027-01', 15000);

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at, last_failure, last_failure_at, probed_as, probed_at, closed) VALUES
('bakery', 'menu', '', 0, 946688403000, '', 0, '', 0, 0);

INSERT OR REPLACE INTO tenant_history (tenant_id, version, saved_at, saved_by, preset, definition) VALUES
('bakery', 1, 946688403000, '', '', X'25340A56E47A8DC3FACCCD4C851AED6567F9E4E9E83D230CD42349469CD37F27413FB6419A2F5549402695281F439536A46558A1522673E5A83107F88FF05D6C0245C2FF1E8B97643B1DF284AFD28A96DE1D5DF25B2453FCC7F3396503C65AE11DF9B005D080A7BB59657CA180504C4A2204398A9068B000B1AAE2480942BE9A028C631517A80CF05B406C294367E73D7935AC23B7BA95D0D266AD0B25039C94FF2F47E4123D3628D25324C447FE06BF13A9E80BDEA9262CC2A91B688FBE9FD8F6015A874A35CE94C87C4CABB5FBAD5BBFC3A3115DF8ACDA9DD39FCE52955799E9E24634D21527A267137EC2C83E6A277C03BAA6DDB4C717FC5BED836E974698BEDAC0D27D0504CAD6C90F57CD44BE7BA154CE81BC7EF3AD24140B5863F8917CC4B03E579924E50E9C41A0E97413BBCD456F39C34710C546A6B2F808697F3C3B6F8465F2F9DD2F2EACF3F64EEAA4A1F0D8DCD19144E2D31F5F8EFFA49C7931AA61C318ED79707AF003A9F9EB44A12115E5954AFDC536E3B433D72D50989329C2BEFCD6F56F4C64435ABEBA7FE31EE45B555495D82AF55377F36CAC28D17BD9A2413577704C6E994989F5B3453AEB2E79E3CB5A848373D728A002C72EBE0C0EBD51A027E44064F5404CE9E9353CEC6FDD7071B2D1E359');

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition, old_token_hash, old_token_until, closures) VALUES
('bakery', '64c8d5512b06875ebb33b847283a62064f2dc7afd55dc82eae027f6a6fe99a9f', '00dc6b06-a638-700e-be6c-87a3b29d8714', '', 946688403000, X'25340A56E47A8DC3FACCCD4C851AED6567F9E4E9E83D230CD42349469CD37F27413FB6419A2F5549402695281F439536A46558A1522673E5A83107F88FF05D6C0245C2FF1E8B97643B1DF284AFD28A96DE1D5DF25B2453FCC7F3396503C65AE11DF9B005D080A7BB59657CA180504C4A2204398A9068B000B1AAE2480942BE9A028C631517A80CF05B406C294367E73D7935AC23B7BA95D0D266AD0B25039C94FF2F47E4123D3628D25324C447FE06BF13A9E80BDEA9262CC2A91B688FBE9FD8F6015A874A35CE94C87C4CABB5FBAD5BBFC3A3115DF8ACDA9DD39FCE52955799E9E24634D21527A267137EC2C83E6A277C03BAA6DDB4C717FC5BED836E974698BEDAC0D27D0504CAD6C90F57CD44BE7BA154CE81BC7EF3AD24140B5863F8917CC4B03E579924E50E9C41A0E97413BBCD456F39C34710C546A6B2F808697F3C3B6F8465F2F9DD2F2EACF3F64EEAA4A1F0D8DCD19144E2D31F5F8EFFA49C7931AA61C318ED79707AF003A9F9EB44A12115E5954AFDC536E3B433D72D50989329C2BEFCD6F56F4C64435ABEBA7FE31EE45B555495D82AF55377F36CAC28D17BD9A2413577704C6E994989F5B3453AEB2E79E3CB5A848373D728A002C72EBE0C0EBD51A027E44064F5404CE9E9353CEC6FDD7071B2D1E359', '', 0, 0);

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-b1ce-ab73a545e014', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-b273-d5bb80e62a80', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-b016-b00e24ee064e', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-b016-b00e24ee064e', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-700f-b19e-907ceadfc5c3', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$TFRLR0paSlZBSkE2NkVTWllSVjI3VEJCV1I$y7HnjfP3HJuJByeiMJHW4uALAiN76BJVuLdKagNeyd0', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-a140-ab1d8f9a25a5', '00dc6acf-ac00-7001-b016-b00e24ee064e', 'webhook', 'hooks.example', '', X'52043C59070F367AB55C61F07C38CADD5E0CD10C90274B0012DCB187087CABA90607EEFFEAD4E17352F46C6595EE906F92A4B5B8FF38C4CB9D6F7789AC0AC008C29D2E030942EFAE7BD86E374FBC0D1E287DA45A1F774766D7C92706D16357C44578D45300DCD834FA46CCFA34C0CB00B4554A0E1B50CBA4D36280278906C03993', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at, is_default) VALUES
('00dc6acf-ac00-7001-b016-b00e24ee064e', 'default', 'creator', 946684800000, 1);

COMMIT;
