-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: 7454e1e030ab2b6215466ddcf9ab05d90c1d0a86b29bc97d3c34f3bbce19531e
-- secret.key: d866109841c5f2972846a0630a44f380a11c1d48dffa429123771ca6b2f02c68
-- agent key: stp_mcp_4e0d79022f55180c0bc8bf4dea0340c2e6809795657cca3b1966106cf3df44a4

BEGIN;

INSERT OR REPLACE INTO account_invitations (hash, workspace_id, network, maker_id, expires_at) VALUES
('e99d72ec0e60530c96a9e7747421e7df0bc983d8ccbb8f04b825295318549169', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'bluesky', '', 947289600000);

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-be37-63da7f52bfb6', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'practice', '2b44cc99f953b4f2', 'practice', 'Practice (publishes nowhere)', '', 0, '', '', '', '', 0, 946684800000, 0, X'9798E62489CBB7B06C0B443E16B4E02EA1A135330A4A4B104F9DD0957DCB'),
('00dc6acf-ac00-7007-8583-53d09d7ce160', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500},"polls":{"max_options":0,"max_characters_per_option":0,"min_expiration":0,"max_expiration":0}},"read_at":"2000-01-01T00:00:00Z"}', '', '', 0, 946684800000, 0, X'E6E85E813135632E278168DD39A4FBC6C26803DFE74B69AFD1C201516907C181238E70D94B34A48E09DB170F1BB3DF7B33E2E102B722ADFDE9');

INSERT OR REPLACE INTO amendments (id, workspace_id, account_id, post_id, kind, part, old_text, text, author, agent_id, created_at, status, reason, ungranted, decided_by, next_at, left_at, ended_at) VALUES
('00dc6b06-a638-7006-b90d-6ec06e22bf34', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', '00dc6b06-a638-7002-9e4a-4959a0bcba6c', 'edit', 0, 'Open lat', 'Open late', 'operator', '', 946688403000, 'done', '', 0, '', 0, 946688403000, 946688403000);

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-a85d-84bf18e6c149', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-8fe9-75ab5d5fc24a', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-a5d4-f4b0eb7c968c.'),
(3, 946684800000, '00dc6acf-ac00-7009-ab48-37651374da63', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'invite_account_owner', '', 'ok', 0, '', '', '', 'operator', 'Made a link that connects a Bluesky account.'),
(4, 946684800000, '00dc6acf-ac00-700a-8adb-a01e3fac5add', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-8583-53d09d7ce160","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(5, 946684800000, '00dc6acf-ac00-700c-bca6-7796d6b6267b', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700d-ba54-7a19f0523c22), with publish access to all accounts.'),
(6, 946684800000, '00dc6acf-ac00-700e-a765-c76e2ca38766', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'd428d4b2-188f-51b0-8958-486b638d4f88', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-8583-53d09d7ce160"}', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'test agent', 'Made post 00dc6acf-ac00-7010-a937-faf552f38576.'),
(7, 946684800000, '00dc6acf-ac00-7012-a89b-6c3aec3996b2', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'd428d4b2-188f-51b0-8958-486b638d4f88', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg.'),
(8, 946684800000, '00dc6acf-ac00-7014-abcb-d74425c3222c', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'http', 'receive_upload', '', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg, of 17257 bytes.'),
(9, 946684800000, '00dc6acf-ac00-7016-82f5-543ba8e92286', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'd428d4b2-188f-51b0-8958-486b638d4f88', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6"}', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'test agent', 'Made post 00dc6acf-ac00-7018-a998-1cd371a15845.'),
(10, 946684800000, '00dc6acf-ac00-701a-8b71-c48e844909cf', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'd428d4b2-188f-51b0-8958-486b638d4f88', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6"}', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'test agent', 'Made post 00dc6acf-ac00-701c-a99c-dc2685167eef.'),
(11, 946684800000, '00dc6acf-ac00-701d-89de-0dfdaa540500', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'reschedule_posts', '{"post_ids":["00dc6acf-ac00-701c-a99c-dc2685167eef"]}', 'ok', 0, '', '', '', 'operator', 'Moved 1 of 1. 00dc6acf-ac00-701c-a99c-dc2685167eef'),
(12, 946684800000, '00dc6acf-ac00-701e-87f2-134dc9f61ceb', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'd428d4b2-188f-51b0-8958-486b638d4f88', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6"}', 'ok', 0, '2f94087b52e2241c6dcecbb920f4b998', '', '', 'test agent', 'Made post 00dc6acf-ac00-7020-b56e-8b5cc960d4c4.'),
(13, 946688403000, '00dc6b06-a638-7000-86e7-37726992e491', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'post_now', '{"social_account_ids":["00dc6acf-ac00-7002-be37-63da7f52bfb6"],"description":"Open lat","draft":false}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-7002-9e4a-4959a0bcba6c'),
(14, 946688403000, '00dc6b06-a638-7005-ab67-d3d417ed5503', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'edit_published_post', '{"post_id":"00dc6b06-a638-7002-9e4a-4959a0bcba6c","part":1,"description":"Open late"}', 'ok', 0, '', '', '', 'operator', 'Asked to edit part 1 of post 00dc6b06-a638-7002-9e4a-4959a0bcba6c.'),
(15, 946688403000, '00dc6b06-a638-7008-a412-2e965e32ffb0', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'schedule_post', '{"social_account_ids":["00dc6acf-ac00-7002-be37-63da7f52bfb6"],"description":"Half price","draft":true}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-700a-bf37-d120dee9cdec'),
(16, 946688403000, '00dc6b06-a638-700b-b2f7-7c82b1fb99a5', '00dc6acf-ac00-7001-97dc-a33518ca7753', '', '', 'cli', 'reject_post', '{"drafts":[{"post_id":"00dc6b06-a638-700a-bf37-d120dee9cdec","revision":1}],"note":"No sales"}', 'ok', 0, '', '', '', 'operator', 'Rejected post 00dc6b06-a638-700a-bf37-d120dee9cdec, which is cancelled at revision 2.'),
(17, 946688403000, '00dc6b06-a638-7010-ba73-ee63e54623c3', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO declined_content (id, workspace_id, post_id, fingerprint, options, decision, note) VALUES
('00dc6b06-a638-700c-91ac-76e1fe8abfcd', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6b06-a638-700a-bf37-d120dee9cdec', 3137017210466350561, '', 'rejected', 'No sales');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at, commands) VALUES
(1, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7008-a3c8-982683dbdee5', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-8583-53d09d7ce160","social_account_id":"00dc6acf-ac00-7007-8583-53d09d7ce160","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0, ''),
(2, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7011-8e52-56835187e5f0', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7010-a937-faf552f38576","batch_id":"00dc6acfac00700fa50338f8ab9014b3","social_account_id":"00dc6acf-ac00-7007-8583-53d09d7ce160","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0, ''),
(3, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7019-b805-233ec3302061', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7018-a998-1cd371a15845","batch_id":"00dc6acfac007017b499af544fa7e51c","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0, ''),
(4, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7021-aeb5-e772c2c2b363', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7020-b56e-8b5cc960d4c4","batch_id":"00dc6acfac00701fb77612f0fa2d5fcb","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(5, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7023-aa5a-492ef93f8335', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-7020-b56e-8b5cc960d4c4","batch_id":"00dc6acfac00701fb77612f0fa2d5fcb","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account.', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, 'If it is there: postern posts settle 00dc6acf-ac00-7020-b56e-8b5cc960d4c4 posted
If it is not: postern posts settle 00dc6acf-ac00-7020-b56e-8b5cc960d4c4 again'),
(6, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7024-9b3d-4be80fc1a049', 'post.published', '{"post_id":"00dc6acf-ac00-7010-a937-faf552f38576","batch_id":"00dc6acfac00700fa50338f8ab9014b3","social_account_id":"00dc6acf-ac00-7007-8583-53d09d7ce160","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(7, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6b06-a638-7003-b574-d846e92c5079', 'post.scheduled', '{"post_id":"00dc6b06-a638-7002-9e4a-4959a0bcba6c","batch_id":"00dc6b06a6387001991dc3794ba17cdf","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(8, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6b06-a638-7004-ae61-8a9ea102866c', 'post.published', '{"post_id":"00dc6b06-a638-7002-9e4a-4959a0bcba6c","batch_id":"00dc6b06a6387001991dc3794ba17cdf","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(9, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6b06-a638-7007-af88-066fe7c97d73', 'post.edited', '{"post_id":"00dc6b06-a638-7002-9e4a-4959a0bcba6c","batch_id":"00dc6b06a6387001991dc3794ba17cdf","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(10, '00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6b06-a638-700d-8135-6f0dd708cb42', 'post.rejected', '{"post_id":"00dc6b06-a638-700a-bf37-d120dee9cdec","batch_id":"00dc6b06a6387009bade55fa6c54bf67","social_account_id":"00dc6acf-ac00-7002-be37-63da7f52bfb6","platform":"practice","revision":1,"decision":"rejected","note":"No sales"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7022-8610-42759c67aba6', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-ae14-e1a1243a1a48', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-8277-b248b934451e', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO feed_articles (id, feed_id, workspace_id, id_mark, link_mark, path_mark, title_mark, summary_mark, published_at, offered_at, batch_id, accounts) VALUES
('article', 'blog', '00dc6acf-ac00-7001-97dc-a33518ca7753', 0, 0, 0, 0, 0, 0, 946688403000, '', '');

INSERT OR REPLACE INTO feeds (id, workspace_id, address, host, accounts, template, publish, maker_id, made_by, created_at, removed_at, revision, title, listed, etag, last_modified, checked_at, next_at, error, failing_since, alerted, gap_from, gap_until, gap_copied) VALUES
('blog', '00dc6acf-ac00-7001-97dc-a33518ca7753', NULL, 'bakery.example', '00dc6acf-ac00-7007-8583-53d09d7ce160', '', 0, '', '', 0, 946688403000, 0, '', 0, '', '', 0, 0, '', 0, 0, 0, 0, 0);

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-7010-a937-faf552f38576', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7007-8583-53d09d7ce160', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at, missing) VALUES
('00dc6acf-ac00-7010-a937-faf552f38576', '00dc6acf-ac00-7007-8583-53d09d7ce160', 'mastodon', 946684800000, 946771200000, 946688402000, 0);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-8583-53d09d7ce160', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born, secrets_revision, backup_target, backup_target_since, backup_name, backup_sent_at, backup_tried_at, backup_trouble, backup_failed_told_at, backup_overdue_told_at, sessions_revision) VALUES
('444f7fb99b1e37a5ff4acb756b15e08ca3e07d90981f577812841282cdc2f8a8', 5852865597688598404, 9994583, 1799075939683708385, 6244139230699830437, '', 0, '', 0, 0, '', 0, 0, 1);

INSERT OR REPLACE INTO followers (account_id, day, count) VALUES
('00dc6acf-ac00-7002-be37-63da7f52bfb6', '2000-01-01', 0),
('00dc6acf-ac00-7007-8583-53d09d7ce160', '2000-01-01', 12);

INSERT OR REPLACE INTO form_answers (id, workspace_id, created_at, sealed) VALUES
('form', '00dc6acf-ac00-7001-97dc-a33518ca7753', 946688403000, X'7365616C6564');

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7013-9257-f2d34284d443', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7012-a495-c1c26d76c053', '00dc6b06-a638-700f-accb-be339d7ae022', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('71ad206a67a472b5c79e4eb763b7a9337da2139af3bddda1e612174cd1792943', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'test agent', 'stp_mcp_4e0d79022f55180c', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('8bedefdd4490a743b99a7e901c0d0b360bc40b2604fbca2679cbec6f0e8cd193', '00dc6b06-a638-7011-a5ee-887eda81f913', '00dc6b06-a638-700f-accb-be339d7ae022', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to, frames, stripped_size, name, cleaned, encoding, pages) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700d-ba54-7a19f0523c22', 1, 17257, 'file', 0, '', 0);

INSERT OR REPLACE INTO members (user_id, workspace_id, role) VALUES
('00dc6b06-a638-700f-accb-be339d7ae022', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'editor');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-97dc-a33518ca7753', 946688403000, X'1D2AE958EB3CF013DE0DE2B15B2B12EA50EF3DB7EF139A417E5A5D126980');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7012-a495-c1c26d76c053', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-700f-accb-be339d7ae022', '00dc6acf-ac00-7001-97dc-a33518ca7753', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, '7d47fead86a3fcf981ef1087e8869ff4bb6083d85ddfa1b2502d7027151e6114', 'code', '00dc6b06-a638-7013-9257-f2d34284d443', 946688703000, 0);

INSERT OR REPLACE INTO originals (post_id, workspace_id, agent_changed_at, fingerprint, options, scheduled_at, slotted) VALUES
('00dc6acf-ac00-701c-a99c-dc2685167eef', '00dc6acf-ac00-7001-97dc-a33518ca7753', 946684800000, 1057659728544677639, '', 946695600000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7018-a998-1cd371a15845', '00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to, decision, review_note, former, reminded_for, approval_reasons, settled_breaches, cost, key_time, touched_by_person) VALUES
(1, '00dc6acf-ac00-7010-a937-faf552f38576', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7007-8583-53d09d7ce160', 'mastodon', 1, '', 0, '00dc6acfac00700fa50338f8ab9014b3', '', 'mcp', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 4356930770473289955, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'03D2B20A54598EA7FCD86054882CDA8245A744CFCCB8C1C67403D02798B9B06A203AB2ED73ADB8B5010A166CDEF9E5B218D3BFCF316D284B2AAE02F2F788E82679F54167BA667C36085125E8F04853E2B6F6EF8B8BEB8945627C0FD5FC82186104DC9A1D32D3FD7980BEC0CC8B48FF29A022CB35CFDFADB606EB51AC996F6D9684B6E2DE8E9A0776A755A607CFEB5313B2AFDAF555FC8E582133D7F54F6B2974F981C844C1D98A071AB57C5C4AB59E5349D30E2DFE65979076B490C7FAE300AA5D3E968EC8520FD1F364A34671DFB8974285', '', 0, 0, 0, '00dc6acf-ac00-700d-ba54-7a19f0523c22', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '', '', '', 0, '', '', 0, 0, 0),
(2, '00dc6acf-ac00-7018-a998-1cd371a15845', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 'practice', 0, '', 0, '00dc6acfac007017b499af544fa7e51c', '00dc6acf-ac00-7018-a998-1cd371a15845', 'mcp', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 7368018582907163642, 'image', '00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-ba54-7a19f0523c22', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '', '', '', 0, '', '', 0, 0, 0),
(3, '00dc6acf-ac00-701c-a99c-dc2685167eef', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 'practice', 0, '', 0, '00dc6acfac00701bbba6d7caba63ce35', '', 'mcp', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'test agent', 946684800000, 'draft', 946695660000, 0, 2, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 1057659728544677639, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-ba54-7a19f0523c22', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '', '', '', 0, '', '', 0, 0, 1),
(4, '00dc6acf-ac00-7020-b56e-8b5cc960d4c4', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 'practice', 1, '', 0, '00dc6acfac00701fb77612f0fa2d5fcb', '', 'mcp', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 6030461235999649290, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'922E76E7182150B0D56BE66D0171370E2A5711175CF413B35B8C57273A865DABE26B1592A6E8B53301AF8314A108A39D502D79F821001BD88372F75D236A028AD3E6B7147033B15AA7E40F3F48F6ECCE9CB1ED797F3334B529A2E89E590FB9415C93C2B0EFAD3D21E07DF990862C480D449B84176DFF8B58E352A0A24E12FFB5E77E0502D54DBA385809514B197E040E478A1462D48CC4AC2CDE34928E1AFFD734551B36F228CFB52E54C4E5AA3BE6C0F1DC44428B30D6F364E9846F083808DD07FB43C907591606EFD9BA735CC6168D16701365966CDE06F6A2F8EF052A2DC55275EC795FCA4B', '', 0, 0, 0, '00dc6acf-ac00-700d-ba54-7a19f0523c22', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '', '', '', 0, '', '', 0, 0, 0),
(5, '00dc6b06-a638-7002-9e4a-4959a0bcba6c', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 'practice', 1, '', 0, '00dc6b06a6387001991dc3794ba17cdf', '', 'cli', '', 'operator', 946688403000, 'posted', 946688403000, 0, 2, 0, '', 0, 0, 946688403000, 0, 0, 946688403000, 1, 'practice-00dc6b06-a638-7002-9e4a-4959a0bcba6c-0', '', '', 5410802162402386145, 'text', '', '', 'Open late', '', '[{"at":"2000-01-01T01:00:03Z","step":"send","result":"posted"},{"at":"2000-01-01T01:00:03Z","step":"edit","result":"The post was edited, as asked for by operator."}]', X'05C47E992189FF7D6F24AC24BFF47E745731E0EDEE28B54FC00DCACFCB54A1234DEFC7B972409B17FEA3A8C0F60B2D7F0F59BABBAE492E918F612449F8D280770C1578E74BD6BC5EF3119F0076F888B981B79A4344282199DC6DED1C2EDFB9439493053C68B9B4B0A88C570F82101D5716C227BF62908AD409A818F4AF2A1E5B90CE9CFCE4894556044CEE4BA4336E6408281F9855558ADB946B3956E2845F8134B1146E0BB0FEDC7AECDE49181B3B26DD0F3B4E095F46', '', 0, 0, 0, '', '', '', '', '', 0, '', '', 0, 0, 0),
(6, '00dc6b06-a638-700a-bf37-d120dee9cdec', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 'practice', 0, '', 0, '00dc6b06a6387009bade55fa6c54bf67', '', 'cli', '', 'operator', 946688403000, 'cancelled', 0, 0, 2, 0, 'draft', 1, 0, 946688403000, 0, 0, 0, 0, '', '', '', 3137017210466350561, 'text', '', '', 'Half price', '', '[{"at":"2000-01-01T01:00:03Z","step":"reject","result":"Revision 1 was rejected by operator. No sales"}]', NULL, '', 946688403000, 0, 0, '', '', 'rejected', 'No sales', '', 0, '', '', 0, 0, 0);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-7010-a937-faf552f38576', 0, 'mastodon', '114000000000000001', '', 0),
('00dc6b06-a638-7002-9e4a-4959a0bcba6c', 0, 'practice', 'practice-00dc6b06-a638-7002-9e4a-4959a0bcba6c-0', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7018-a998-1cd371a15845', '00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents, settled_breaches) VALUES
('00dc6acf-ac00-7018-a998-1cd371a15845', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-7002-be37-63da7f52bfb6', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac007017b499af544fa7e51c', 'mcp', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'test agent', '00dc6acf-ac00-7018-a998-1cd371a15845', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-97dc-a33518ca7753/00dc6acf-ac00-7013-a0db-68a4c81d3183.jpg"}]}', '00dc6acf-ac00-700d-ba54-7a19f0523c22', '');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, ''),
('d428d4b2-188f-51b0-8958-486b638d4f88', '00dc6acf-ac00-7001-97dc-a33518ca7753', '00dc6acf-ac00-700d-ba54-7a19f0523c22', 'http', '', '', '2f94087b52e2241c6dcecbb920f4b998', 946684800000, 946684800000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', 'late_limit', X'CAFF9D9E938C5264ADA7187FE28C7B773A68E77CF89D5D8FC22E52220F2AA106'),
('00dc6acf-ac00-7001-97dc-a33518ca7753', 'timezone', X'D8FAE487910EE6A7AEF420686E7787BA52E8E37592AAFC6F7BC74BC64C595C65C14AF56E82F160279C891E'),
('serve', 'serve_url', X'1F353814D3277473114FFEC2AF209924E309291B85552B583035D82480FDE26970BA2CBF06C7767E7E6D0BFDD0C3BD528C5EA2');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-8583-53d09d7ce160', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO spending (workspace_id, month, amount) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', '2027-01', 15000);

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at, last_failure, last_failure_at, probed_as, probed_at, closed) VALUES
('bakery', 'menu', '', 0, 946688403000, '', 0, '', 0, 0);

INSERT OR REPLACE INTO tenant_history (tenant_id, version, saved_at, saved_by, preset, definition) VALUES
('bakery', 1, 946688403000, '', '', X'1B7F4E39F0B07F298F9A448D72A4FC7BA3A0EB08174BAA983EA2F8A6A298686EA82A6134ADAB67642379104C75D01983CA14C0217971D954D901D23FB070284D42A1B6E4BF62C79FD6EE76AF646B09524A29850AB996A0FEDD4F134B676B2FE8CFE1670D028AFE8D95459B4CF26467A96B542386B829A95BDD386C0C7B4F98EB8D4A95A2C6C9873FEDD9C180F39D8310B822FBB52C04391227764A5C039486EFDFCA1254B093C1A7CE8ACB45948A6D233D512F64FDE5693840D2240FC5D5424153FBEC42BCCF18BAB89C3E4D47DBE3734AA2A57CF96A472495434C98FF23764BB8165E06128645EEAC0651CE07BAC7D136685D2246EE121414AAB6E37403BAA4838D8E1F05786BBBF273DC38E16470A1D95B1D30159712347A83DE4915A8822FD781FD275630B3E31DC428E137CDFBBE12BFD711829FB211067B64C0B485DE0E5D7F2B0F4813CCA5B7AC4FA0A677512C5BDF6792F455E8C5471A31E3A6454344AFD2F7B081B13F66CCF4B7F16DB703F364BD5D30E144C9FAF7F10EBA87DA06B7E970EBD6C8C37754383242D658B3EAFC97FED46455E9AEF27B914F56CF40E88FB62A125A37B6226B9507D1ED66852C195848424998D030AD94BC31A7BD422AAAA414E2C756BDD1A18216F15A76C41C93701C3F8E51A2');

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition, old_token_hash, old_token_until, closures) VALUES
('bakery', '1555f8480bb3a31af5292bedabca7fbd079bccea60e133910c9b7226cc5fa678', '00dc6b06-a638-700e-8fae-cd2bf00fb482', '', 946688403000, X'1B7F4E39F0B07F298F9A448D72A4FC7BA3A0EB08174BAA983EA2F8A6A298686EA82A6134ADAB67642379104C75D01983CA14C0217971D954D901D23FB070284D42A1B6E4BF62C79FD6EE76AF646B09524A29850AB996A0FEDD4F134B676B2FE8CFE1670D028AFE8D95459B4CF26467A96B542386B829A95BDD386C0C7B4F98EB8D4A95A2C6C9873FEDD9C180F39D8310B822FBB52C04391227764A5C039486EFDFCA1254B093C1A7CE8ACB45948A6D233D512F64FDE5693840D2240FC5D5424153FBEC42BCCF18BAB89C3E4D47DBE3734AA2A57CF96A472495434C98FF23764BB8165E06128645EEAC0651CE07BAC7D136685D2246EE121414AAB6E37403BAA4838D8E1F05786BBBF273DC38E16470A1D95B1D30159712347A83DE4915A8822FD781FD275630B3E31DC428E137CDFBBE12BFD711829FB211067B64C0B485DE0E5D7F2B0F4813CCA5B7AC4FA0A677512C5BDF6792F455E8C5471A31E3A6454344AFD2F7B081B13F66CCF4B7F16DB703F364BD5D30E144C9FAF7F10EBA87DA06B7E970EBD6C8C37754383242D658B3EAFC97FED46455E9AEF27B914F56CF40E88FB62A125A37B6226B9507D1ED66852C195848424998D030AD94BC31A7BD422AAAA414E2C756BDD1A18216F15A76C41C93701C3F8E51A2', '', 0, 0);

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-be37-63da7f52bfb6', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-8583-53d09d7ce160', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-97dc-a33518ca7753', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-97dc-a33518ca7753', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-700f-accb-be339d7ae022', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$Sk9USDZQTUcyVktER0dSRzZGQk9WUFBaVE0$CGgLeLKEGOj5Exy6//fK2LwppJcS+TfMwysvVOkH7RU', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-a5d4-f4b0eb7c968c', '00dc6acf-ac00-7001-97dc-a33518ca7753', 'webhook', 'hooks.example', '', X'5DA11913D01ED0C4B37464FD27BF5ABE2372E82617631D24835ECB3490BB8DF0E7248BCCF8BDD0FAFB3AC036EED156B9C0AEB50AB6406EDC3A44F685E6276F2A313E7F58D7CA65BF15D910BBF4DBA581360CE8F8B338489712D87D98ED537A056246B87D40D597C846543BF0790ED54FC95130847C750C735285B8C857B0C92971', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at, is_default) VALUES
('00dc6acf-ac00-7001-97dc-a33518ca7753', 'default', 'creator', 946684800000, 1);

COMMIT;
