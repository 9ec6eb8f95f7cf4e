-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: 416f67cc21d1860f1ce9d030450bd82e4ada2dc3c8eba58201073a9763d435c7
-- secret.key: c68b7f54024d796419ee2062a30233596aa71b0c59cc0910fb566989a5d9501e
-- agent key: stp_mcp_a132edb4bacb05f46516c430e8f03009bfef90cd40b486d89e863233fb292911

BEGIN;

INSERT OR REPLACE INTO account_invitations (hash, workspace_id, network, maker_id, expires_at) VALUES
('48584e1dbfed244bb02d8b90a5aaa284bc99b94e4881845927efa0221acc6ddb', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'bluesky', '', 947289600000);

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-8277-b677eac706fd', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'practice', '2607ead739f72c58', 'practice', 'Practice (publishes nowhere)', '', 0, '', '', '', '', 0, 946684800000, 0, X'E93BA5BE39D68305390389220D49812E1346B214D67DF5AEA4F3F74EF0AB'),
('00dc6acf-ac00-7007-b65b-4e81fb7db6f5', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500},"polls":{"max_options":0,"max_characters_per_option":0,"min_expiration":0,"max_expiration":0}},"read_at":"2000-01-01T00:00:00Z"}', '', '', 0, 946684800000, 0, X'1AF12F96CF9E09D769892AB782559A486547F059709504CA5F5DB0CA9920CBA551B3164D165D711B515390C6989337D4F06854A09108C34E84');

INSERT OR REPLACE INTO amendments (id, workspace_id, account_id, post_id, kind, part, old_text, text, author, agent_id, created_at, status, reason, ungranted, decided_by, next_at, left_at, ended_at) VALUES
('00dc6b06-a638-7006-827a-df14dbaf602a', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', '00dc6b06-a638-7002-9c1b-9af57bfa4f91', 'edit', 0, 'Open lat', 'Open late', 'operator', '', 946688403000, 'done', '', 0, '', 0, 946688403000, 946688403000);

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-b2ff-34e7c5a56b74', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-b3cf-9f2017ecf209', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-a369-6d5ff2cb83d1.'),
(3, 946684800000, '00dc6acf-ac00-7009-ac4d-3cfb58b3deec', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'invite_account_owner', '', 'ok', 0, '', '', '', 'operator', 'Made a link that connects a Bluesky account.'),
(4, 946684800000, '00dc6acf-ac00-700a-832c-a637c138e7e6', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(5, 946684800000, '00dc6acf-ac00-700c-bdfd-60731af4b8c4', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700d-a773-f5f11d2536a3), with publish access to all accounts.'),
(6, 946684800000, '00dc6acf-ac00-700e-a813-b8abfac9fb4b', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '12da9652-3185-5dcc-bb3e-e815a3c697a1', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5"}', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'test agent', 'Made post 00dc6acf-ac00-7010-92e3-4df2aa5d721a.'),
(7, 946684800000, '00dc6acf-ac00-7012-b35d-31db39d0fc5b', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '12da9652-3185-5dcc-bb3e-e815a3c697a1', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg.'),
(8, 946684800000, '00dc6acf-ac00-7014-ad07-a8dfe8f75f10', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'http', 'receive_upload', '', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg, of 17257 bytes.'),
(9, 946684800000, '00dc6acf-ac00-7016-896d-98d25d65718e', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '12da9652-3185-5dcc-bb3e-e815a3c697a1', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd"}', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'test agent', 'Made post 00dc6acf-ac00-7018-ab36-0e731ed77022.'),
(10, 946684800000, '00dc6acf-ac00-701a-98df-fdc36cbe0356', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '12da9652-3185-5dcc-bb3e-e815a3c697a1', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd"}', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'test agent', 'Made post 00dc6acf-ac00-701c-abbb-6596a2d1eda5.'),
(11, 946684800000, '00dc6acf-ac00-701d-a6d0-1294ccbc845f', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'reschedule_posts', '{"post_ids":["00dc6acf-ac00-701c-abbb-6596a2d1eda5"]}', 'ok', 0, '', '', '', 'operator', 'Moved 1 of 1. 00dc6acf-ac00-701c-abbb-6596a2d1eda5'),
(12, 946684800000, '00dc6acf-ac00-701e-9d16-dbf600034bb0', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '12da9652-3185-5dcc-bb3e-e815a3c697a1', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd"}', 'ok', 0, '18acaa81ccaa333b1dac0b38fbfc76dd', '', '', 'test agent', 'Made post 00dc6acf-ac00-7020-8b1a-fba46cad8745.'),
(13, 946688403000, '00dc6b06-a638-7000-a362-74cc2b0bc4bb', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'post_now', '{"social_account_ids":["00dc6acf-ac00-7002-8277-b677eac706fd"],"description":"Open lat","draft":false}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-7002-9c1b-9af57bfa4f91'),
(14, 946688403000, '00dc6b06-a638-7005-9cd7-af566295db83', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'edit_published_post', '{"post_id":"00dc6b06-a638-7002-9c1b-9af57bfa4f91","part":1,"description":"Open late"}', 'ok', 0, '', '', '', 'operator', 'Asked to edit part 1 of post 00dc6b06-a638-7002-9c1b-9af57bfa4f91.'),
(15, 946688403000, '00dc6b06-a638-7008-9fe6-54e496c84f3b', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'schedule_post', '{"social_account_ids":["00dc6acf-ac00-7002-8277-b677eac706fd"],"description":"Half price","draft":true}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-700a-a640-83c2ce912d1b'),
(16, 946688403000, '00dc6b06-a638-700b-9622-e669b8b95705', '00dc6acf-ac00-7001-a31e-52bf488dd035', '', '', 'cli', 'reject_post', '{"drafts":[{"post_id":"00dc6b06-a638-700a-a640-83c2ce912d1b","revision":1}],"note":"No sales"}', 'ok', 0, '', '', '', 'operator', 'Rejected post 00dc6b06-a638-700a-a640-83c2ce912d1b, which is cancelled at revision 2.'),
(17, 946688403000, '00dc6b06-a638-7010-9e00-7efa23ab18ec', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO declined_content (id, workspace_id, post_id, fingerprint, options, decision, note) VALUES
('00dc6b06-a638-700c-bab8-8b044c016ef7', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6b06-a638-700a-a640-83c2ce912d1b', 8087763512835457300, '', 'rejected', 'No sales');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at, commands) VALUES
(1, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7008-8292-64488aa5afc8', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5","social_account_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0, ''),
(2, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7011-ac32-88a67e5bd1c7', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7010-92e3-4df2aa5d721a","batch_id":"00dc6acfac00700f8c2c12f969a92d11","social_account_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0, ''),
(3, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7019-8d49-7f490503379b', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7018-ab36-0e731ed77022","batch_id":"00dc6acfac0070178989c244367fe7ac","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0, ''),
(4, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7021-937b-737962d288b5', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7020-8b1a-fba46cad8745","batch_id":"00dc6acfac00701fafcf48eec7fd1589","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(5, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7023-9653-8a8465942747', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-7020-8b1a-fba46cad8745","batch_id":"00dc6acfac00701fafcf48eec7fd1589","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account.', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, 'If it is there: postern posts settle 00dc6acf-ac00-7020-8b1a-fba46cad8745 posted
If it is not: postern posts settle 00dc6acf-ac00-7020-8b1a-fba46cad8745 again'),
(6, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7024-9ecc-e5be96e3ac06', 'post.published', '{"post_id":"00dc6acf-ac00-7010-92e3-4df2aa5d721a","batch_id":"00dc6acfac00700f8c2c12f969a92d11","social_account_id":"00dc6acf-ac00-7007-b65b-4e81fb7db6f5","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(7, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6b06-a638-7003-92dc-356cfd1995c1', 'post.scheduled', '{"post_id":"00dc6b06-a638-7002-9c1b-9af57bfa4f91","batch_id":"00dc6b06a638700195a5ccfe3b96260b","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(8, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6b06-a638-7004-a416-957e6f15c68f', 'post.published', '{"post_id":"00dc6b06-a638-7002-9c1b-9af57bfa4f91","batch_id":"00dc6b06a638700195a5ccfe3b96260b","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(9, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6b06-a638-7007-bccb-4f3f345d74e7', 'post.edited', '{"post_id":"00dc6b06-a638-7002-9c1b-9af57bfa4f91","batch_id":"00dc6b06a638700195a5ccfe3b96260b","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(10, '00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6b06-a638-700d-96cf-9890cae96918', 'post.rejected', '{"post_id":"00dc6b06-a638-700a-a640-83c2ce912d1b","batch_id":"00dc6b06a638700990987bc5fd789034","social_account_id":"00dc6acf-ac00-7002-8277-b677eac706fd","platform":"practice","revision":1,"decision":"rejected","note":"No sales"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7022-b2ab-e3a6d26b191c', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-8798-c50ced63594b', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-a6fb-c401af4de306', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO feed_articles (id, feed_id, workspace_id, id_mark, link_mark, path_mark, title_mark, summary_mark, published_at, offered_at, batch_id, accounts) VALUES
('article', 'blog', '00dc6acf-ac00-7001-a31e-52bf488dd035', 0, 0, 0, 0, 0, 0, 946688403000, '', '');

INSERT OR REPLACE INTO feeds (id, workspace_id, address, host, accounts, template, publish, maker_id, made_by, created_at, removed_at, revision, title, listed, etag, last_modified, checked_at, next_at, error, failing_since, alerted, gap_from, gap_until, gap_copied) VALUES
('blog', '00dc6acf-ac00-7001-a31e-52bf488dd035', NULL, 'bakery.example', '00dc6acf-ac00-7007-b65b-4e81fb7db6f5', '', 0, '', '', 0, 946688403000, 0, '', 0, '', '', 0, 0, '', 0, 0, 0, 0, 0);

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-7010-92e3-4df2aa5d721a', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7007-b65b-4e81fb7db6f5', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at, missing) VALUES
('00dc6acf-ac00-7010-92e3-4df2aa5d721a', '00dc6acf-ac00-7007-b65b-4e81fb7db6f5', 'mastodon', 946684800000, 946771200000, 946688402000, 0);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-b65b-4e81fb7db6f5', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born, secrets_revision, backup_target, backup_target_since, backup_name, backup_sent_at, backup_tried_at, backup_trouble, backup_failed_told_at, backup_overdue_told_at, sessions_revision) VALUES
('665a38844aa9bb0fc7f2b80ed50e703ddd0c89cb2a0f8bdb72e25bab9d55eb61', -7496714312808387917, 9994874, 1799075041432952889, -2035111552396367247, '', 0, '', 0, 0, '', 0, 0, 1);

INSERT OR REPLACE INTO followers (account_id, day, count) VALUES
('00dc6acf-ac00-7002-8277-b677eac706fd', '2000-01-01', 0),
('00dc6acf-ac00-7007-b65b-4e81fb7db6f5', '2000-01-01', 12);

INSERT OR REPLACE INTO form_answers (id, workspace_id, created_at, sealed) VALUES
('form', '00dc6acf-ac00-7001-a31e-52bf488dd035', 946688403000, X'7365616C6564');

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7013-86d1-f2fd12a2affc', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7012-ab38-eae301722bf6', '00dc6b06-a638-700f-9cd1-87a9c9b04fa1', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('0c8ec6548b73d530170a24ddfaef5c659c9148719cf161e4627c9414e8658a78', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'test agent', 'stp_mcp_a132edb4bacb05f4', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('55ecc26bc9ef620b8378ac5d1848fba7ca02c199fcc690baeb3d3e0ddab88a57', '00dc6b06-a638-7011-a63e-75bdd95a6158', '00dc6b06-a638-700f-9cd1-87a9c9b04fa1', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to, frames, stripped_size, name, cleaned, encoding, pages) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700d-a773-f5f11d2536a3', 1, 17257, 'file', 0, '', 0);

INSERT OR REPLACE INTO members (user_id, workspace_id, role) VALUES
('00dc6b06-a638-700f-9cd1-87a9c9b04fa1', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'editor');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-a31e-52bf488dd035', 946688403000, X'40D5037BF65839E9743F0208CC5C5E441283BC232EFE3E38548B2668DD76');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7012-ab38-eae301722bf6', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-700f-9cd1-87a9c9b04fa1', '00dc6acf-ac00-7001-a31e-52bf488dd035', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, '44cf345a8ec520373a62c9b7ef0a42d43cc0a8d609f135d451f392d8b91ec1f9', 'code', '00dc6b06-a638-7013-86d1-f2fd12a2affc', 946688703000, 0);

INSERT OR REPLACE INTO originals (post_id, workspace_id, agent_changed_at, fingerprint, options, scheduled_at, slotted) VALUES
('00dc6acf-ac00-701c-abbb-6596a2d1eda5', '00dc6acf-ac00-7001-a31e-52bf488dd035', 946684800000, 3913874921761444700, '', 946695600000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7018-ab36-0e731ed77022', '00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to, decision, review_note, former, reminded_for, approval_reasons, settled_breaches, cost, key_time, touched_by_person) VALUES
(1, '00dc6acf-ac00-7010-92e3-4df2aa5d721a', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7007-b65b-4e81fb7db6f5', 'mastodon', 1, '', 0, '00dc6acfac00700f8c2c12f969a92d11', '', 'mcp', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 3316647267005065913, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'8043B2D815E9CC425DF7511A9DCA1DBAF699BA658884997DCEB7E8FF50ECF8697ABDED22470506367D720CE58558D378E152BA4A0B47FD4FC698EF973265344486668F34BEAE8220BF264172FB14C7923F7CB75F19A6E1417255018671048FD2D7E4F7B24D079F3F674C51A9DCD7408D2D9FBEF17D5E30062CB80230F725C8CC67587BE1DF4EEE4D635ACEC9C4ED7BD1E8C3948310341594C7B312908C9E291F90DBD7C0A28FA4CD05B21CF54F1AE1ABB1B5507A4A02E8089DDC8F6D2BFB38D4E9E64CD80F07A467B76F28BC68607D9977F6', '', 0, 0, 0, '00dc6acf-ac00-700d-a773-f5f11d2536a3', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '', '', '', 0, '', '', 0, 0, 0),
(2, '00dc6acf-ac00-7018-ab36-0e731ed77022', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 'practice', 0, '', 0, '00dc6acfac0070178989c244367fe7ac', '00dc6acf-ac00-7018-ab36-0e731ed77022', 'mcp', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 8448429725033082428, 'image', '00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-a773-f5f11d2536a3', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '', '', '', 0, '', '', 0, 0, 0),
(3, '00dc6acf-ac00-701c-abbb-6596a2d1eda5', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 'practice', 0, '', 0, '00dc6acfac00701ba33d5e16d4aff013', '', 'mcp', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'test agent', 946684800000, 'draft', 946695660000, 0, 2, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 3913874921761444700, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-a773-f5f11d2536a3', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '', '', '', 0, '', '', 0, 0, 1),
(4, '00dc6acf-ac00-7020-8b1a-fba46cad8745', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 'practice', 1, '', 0, '00dc6acfac00701fafcf48eec7fd1589', '', 'mcp', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 4417209973826642947, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'00164771ADDC1BE1DC906C26A7CCE93A31A16448E3787D0EE4F1BF8BB26B4635EE4A4A8FAE35B1E21F2CD985EEA7C1EEE7C696CEC547354E2B50ABE98C6EA87ABBAF67D5F69E9679829CB6EE8181C25B6D186CE4EB9C5A41F9E1389443EBF0A41D526BA835A7CCAD23621535105BFC3DA9745520FB57672DB93C185D388D96D2507A625273ECC7B1497876765659AAEA9E86008DC751155E7E1652EB0B5178256C6D240D885A20461C32DEBC2D9B642DEA4F4C9A8DF035210799974DF017853C37B2798C4D38A463F4D0A38D49E213C6DE1B80EE207EFBDDDAA44DA44F93AF827E08F37624FBC8', '', 0, 0, 0, '00dc6acf-ac00-700d-a773-f5f11d2536a3', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '', '', '', 0, '', '', 0, 0, 0),
(5, '00dc6b06-a638-7002-9c1b-9af57bfa4f91', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 'practice', 1, '', 0, '00dc6b06a638700195a5ccfe3b96260b', '', 'cli', '', 'operator', 946688403000, 'posted', 946688403000, 0, 2, 0, '', 0, 0, 946688403000, 0, 0, 946688403000, 1, 'practice-00dc6b06-a638-7002-9c1b-9af57bfa4f91-0', '', '', 7016986430336385902, 'text', '', '', 'Open late', '', '[{"at":"2000-01-01T01:00:03Z","step":"send","result":"posted"},{"at":"2000-01-01T01:00:03Z","step":"edit","result":"The post was edited, as asked for by operator."}]', X'D2BC10F79B06817671D6AEDD608F34AD2B31CC542B007F2E652DFE68CDD61375AC4AD84DE4DD0BC3A4281653FDE94F597C160E223C3529A8AC6BFE937B6C0F61B514DF76102928047668A84B9471307734FC10880ABBD1609B5B9F5455DC304B140998E745A770F703B2AA903CDF0D3CA42DBADC7E838AB9CE1F42D67D974BDFEB07287464C4CDE09D1CDB4515DBAD0E0285A6E8AF529012E5D92F70D43F15D68900A05453984774E85E7D1D15A3BDD41DBE7D856DA861', '', 0, 0, 0, '', '', '', '', '', 0, '', '', 0, 0, 0),
(6, '00dc6b06-a638-700a-a640-83c2ce912d1b', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 'practice', 0, '', 0, '00dc6b06a638700990987bc5fd789034', '', 'cli', '', 'operator', 946688403000, 'cancelled', 0, 0, 2, 0, 'draft', 1, 0, 946688403000, 0, 0, 0, 0, '', '', '', 8087763512835457300, 'text', '', '', 'Half price', '', '[{"at":"2000-01-01T01:00:03Z","step":"reject","result":"Revision 1 was rejected by operator. No sales"}]', NULL, '', 946688403000, 0, 0, '', '', 'rejected', 'No sales', '', 0, '', '', 0, 0, 0);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-7010-92e3-4df2aa5d721a', 0, 'mastodon', '114000000000000001', '', 0),
('00dc6b06-a638-7002-9c1b-9af57bfa4f91', 0, 'practice', 'practice-00dc6b06-a638-7002-9c1b-9af57bfa4f91-0', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7018-ab36-0e731ed77022', '00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents, settled_breaches) VALUES
('00dc6acf-ac00-7018-ab36-0e731ed77022', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-7002-8277-b677eac706fd', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac0070178989c244367fe7ac', 'mcp', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'test agent', '00dc6acf-ac00-7018-ab36-0e731ed77022', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-a31e-52bf488dd035/00dc6acf-ac00-7013-a3fd-ef343e6ab120.jpg"}]}', '00dc6acf-ac00-700d-a773-f5f11d2536a3', '');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('12da9652-3185-5dcc-bb3e-e815a3c697a1', '00dc6acf-ac00-7001-a31e-52bf488dd035', '00dc6acf-ac00-700d-a773-f5f11d2536a3', 'http', '', '', '18acaa81ccaa333b1dac0b38fbfc76dd', 946684800000, 946684800000, 0, ''),
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', 'late_limit', X'1016CE77271B3C588FA76996D3F8E876F00386A0B00C785C5C4F800B1FC7F5E2'),
('00dc6acf-ac00-7001-a31e-52bf488dd035', 'timezone', X'CF02DFE77D65B6C713B8C66A0EBFE0FB7143BA98B7EBC9F80E4345E844BDBE3F4F15863652CAD40A315A85'),
('serve', 'serve_url', X'8A8F334E62386F59D4C9BCECAA103DA9AC5741289FE2882F481EC40F195925708B5C66B264112D46EC4B5E56D7D938FE67BFEF');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-b65b-4e81fb7db6f5', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO spending (workspace_id, month, amount) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', '2027-01', 15000);

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at, last_failure, last_failure_at, probed_as, probed_at, closed) VALUES
('bakery', 'menu', '', 0, 946688403000, '', 0, '', 0, 0);

INSERT OR REPLACE INTO tenant_history (tenant_id, version, saved_at, saved_by, preset, definition) VALUES
('bakery', 1, 946688403000, '', '', X'9783CAD58E2DE6AD3D77F966EEEAD40A6F8EEDFB1E28A23559565206B6377C790141A20C57BAFEB85BF9AB39646BD9281EC4927310CABAA8993CB2588DA54B86C80C6C6E83E14399FE07B964B387E2D78FE9D5FD3DBF3BE5188A37CBD71BD5E6BBEC3D7CC2969C29D48BDB44C772E4BAA75CF2BF115D843A318C4189A547A641649885BB15B21A0F644591E4D3663D162263860F22607A7EF423E3AAE7B2C1352654D5E26727DA16D4FFF6F425CA044D0584E9119D48F0871765347F2E6DB92A56239841AE787AAC685A64DC3EDD1C8EF1CC9AFB292DD8504735228DBA41D1652A08BF6A33BC06BE511FB63D14BA1B134EBD96FA5A71C9252A37E41AE32494541B0B128ADC51D41567624D47F42D1DB846A0F47BAE8E98BACAFC5179E3F7A0B3EE28A891F339BC9E15C1103C74DA7CFD5C1F51A3774654F84EFEC5CE9394A3F9647477840642FF366F0B634073B2C2D4A49F33004900D17CBE165DF2E3BAF5810D277CCCAC20717BB334DB1767D6ABF55DFE91FF45807570F169DF33BAEA47188BE512A2466B7748DEC96338BC3F94C678326ED0D3108C2756B77F14F84B64F9567E34AEC647F8AB4856CCC6DC1A0EE22010D5AD41CF966ECED6C3654AD9839528CA37BA92FF954ADB0AB3BD111B594CD8B8AE2ADB07');

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition, old_token_hash, old_token_until, closures) VALUES
('bakery', 'd8f71e784774239f13c1139729be09542581376377ab6ff25f3df0a702dcf129', '00dc6b06-a638-700e-ad02-f5232aa64401', '', 946688403000, X'9783CAD58E2DE6AD3D77F966EEEAD40A6F8EEDFB1E28A23559565206B6377C790141A20C57BAFEB85BF9AB39646BD9281EC4927310CABAA8993CB2588DA54B86C80C6C6E83E14399FE07B964B387E2D78FE9D5FD3DBF3BE5188A37CBD71BD5E6BBEC3D7CC2969C29D48BDB44C772E4BAA75CF2BF115D843A318C4189A547A641649885BB15B21A0F644591E4D3663D162263860F22607A7EF423E3AAE7B2C1352654D5E26727DA16D4FFF6F425CA044D0584E9119D48F0871765347F2E6DB92A56239841AE787AAC685A64DC3EDD1C8EF1CC9AFB292DD8504735228DBA41D1652A08BF6A33BC06BE511FB63D14BA1B134EBD96FA5A71C9252A37E41AE32494541B0B128ADC51D41567624D47F42D1DB846A0F47BAE8E98BACAFC5179E3F7A0B3EE28A891F339BC9E15C1103C74DA7CFD5C1F51A3774654F84EFEC5CE9394A3F9647477840642FF366F0B634073B2C2D4A49F33004900D17CBE165DF2E3BAF5810D277CCCAC20717BB334DB1767D6ABF55DFE91FF45807570F169DF33BAEA47188BE512A2466B7748DEC96338BC3F94C678326ED0D3108C2756B77F14F84B64F9567E34AEC647F8AB4856CCC6DC1A0EE22010D5AD41CF966ECED6C3654AD9839528CA37BA92FF954ADB0AB3BD111B594CD8B8AE2ADB07', '', 0, 0);

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-8277-b677eac706fd', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-b65b-4e81fb7db6f5', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-a31e-52bf488dd035', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-a31e-52bf488dd035', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-700f-9cd1-87a9c9b04fa1', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$SEFZRTVEU0VaM1lSTTVMRkFaTFJRU05CQVA$YHR81r9BmK83UjUjh4JIWmc1BhPTqex0DpWdL4fSLSw', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-a369-6d5ff2cb83d1', '00dc6acf-ac00-7001-a31e-52bf488dd035', 'webhook', 'hooks.example', '', X'2679EF6C461B69F0A52CF269A94227FBE7C1EB08B94EB46C238412793A170C1599B4DFE68ACC3BAF5A575EC2604AF5819521FFB0D8F4AAF5EE16E5F89B153389621C1F88F0DB504C16A534505648C7FC15435F423D425931FD1D74B46A11DC69949875740A20B67B7E4D296DCFD3C6321BF26113CE419D4BAF80E5A558FC7C4DE0', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at, is_default) VALUES
('00dc6acf-ac00-7001-a31e-52bf488dd035', 'default', 'creator', 946684800000, 1);

COMMIT;
