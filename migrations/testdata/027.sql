-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: 7befe22c32ccde97f1ad55c4ab56616d476350d25e4726ec1cbbc2478f8bfe60
-- secret.key: f71e55980b96177e1b332efbe4a7b2ddf034f5d40fb4111eceb16ca8a090e46d
-- agent key: stp_mcp_4d421e77fdedf518725f5bdb557731aa511b6d8b115624cef434fc19bc26647b

BEGIN;

INSERT OR REPLACE INTO account_invitations (hash, workspace_id, network, maker_id, expires_at) VALUES
('425ec43efc220695b0307825e5feabafdbdb4acb429da6b586b6bef43ac14361', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'bluesky', '', 947289600000);

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7002-9b3c-30e04e288afe', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'practice', '85bb9de75582dbd3', 'practice', 'Practice (publishes nowhere)', '', 0, '', '', '', '', 0, 946684800000, 0, X'BEFBDD14DC1E6094F2A806A7FC9ACCEE08B4A0226C2764BEF12DDFAEEE98'),
('00dc6acf-ac00-7007-a120-c00fe58f4f19', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500},"polls":{"max_options":0,"max_characters_per_option":0,"min_expiration":0,"max_expiration":0}},"read_at":"2000-01-01T00:00:00Z"}', '', '', 0, 946684800000, 0, X'1C6AFED6F0B44A6951BEDE237C66188AC150E92EF72675DE4ADB9A57BCE580ADB9C64B7237B1C207BA7ABE41FABF3A3E5BB5C8AEFFD30220BA');

INSERT OR REPLACE INTO amendments (id, workspace_id, account_id, post_id, kind, part, old_text, text, author, agent_id, created_at, status, reason, ungranted, decided_by, next_at, left_at, ended_at) VALUES
('00dc6b06-a638-7006-a636-2305809544f9', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', '00dc6b06-a638-7002-a708-2cbc9b8900d4', 'edit', 0, 'Open lat', 'Open late', 'operator', '', 946688403000, 'done', '', 0, '', 0, 946688403000, 946688403000);

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7004-9097-e2e75cf40937', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7005-874f-5fecefa42e17', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7006-93d7-5d4e0de18c0e.'),
(3, 946684800000, '00dc6acf-ac00-7009-9779-d34ab1aa3dfc', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'invite_account_owner', '', 'ok', 0, '', '', '', 'operator', 'Made a link that connects a Bluesky account.'),
(4, 946684800000, '00dc6acf-ac00-700a-b2ac-7ac10b9cc624', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(5, 946684800000, '00dc6acf-ac00-700c-b737-2f672520b917', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700d-8e10-4af8a5b4e272), with publish access to all accounts.'),
(6, 946684800000, '00dc6acf-ac00-700e-adb6-21c03af85eb7', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'f103f721-3d6d-5e11-9810-4615313aa930', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19"}', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'test agent', 'Made post 00dc6acf-ac00-7010-8821-c44d4a5a5440.'),
(7, 946684800000, '00dc6acf-ac00-7012-ac49-07cadf20ce63', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'f103f721-3d6d-5e11-9810-4615313aa930', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg.'),
(8, 946684800000, '00dc6acf-ac00-7014-9eb2-83e3dd45b006', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'http', 'receive_upload', '', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg, of 17257 bytes.'),
(9, 946684800000, '00dc6acf-ac00-7016-8620-8306b0a99830', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'f103f721-3d6d-5e11-9810-4615313aa930', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe"}', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'test agent', 'Made post 00dc6acf-ac00-7018-87c6-42c9d3288d56.'),
(10, 946684800000, '00dc6acf-ac00-701a-9392-86b5fbb1f676', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'f103f721-3d6d-5e11-9810-4615313aa930', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe"}', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'test agent', 'Made post 00dc6acf-ac00-701c-a985-d13dbd91318b.'),
(11, 946684800000, '00dc6acf-ac00-701d-adc1-fa6fb243c257', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'reschedule_posts', '{"post_ids":["00dc6acf-ac00-701c-a985-d13dbd91318b"]}', 'ok', 0, '', '', '', 'operator', 'Moved 1 of 1. 00dc6acf-ac00-701c-a985-d13dbd91318b'),
(12, 946684800000, '00dc6acf-ac00-701e-8b18-f72b96588860', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'f103f721-3d6d-5e11-9810-4615313aa930', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe"}', 'ok', 0, '59eacf5fbcf17c70d3db5176276c23e1', '', '', 'test agent', 'Made post 00dc6acf-ac00-7020-b6c3-b19846e575f6.'),
(13, 946688403000, '00dc6b06-a638-7000-a161-7a31b844258c', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'post_now', '{"social_account_ids":["00dc6acf-ac00-7002-9b3c-30e04e288afe"],"description":"Open lat","draft":false}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-7002-a708-2cbc9b8900d4'),
(14, 946688403000, '00dc6b06-a638-7005-90c1-75bcceafebb0', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'edit_published_post', '{"post_id":"00dc6b06-a638-7002-a708-2cbc9b8900d4","part":1,"description":"Open late"}', 'ok', 0, '', '', '', 'operator', 'Asked to edit part 1 of post 00dc6b06-a638-7002-a708-2cbc9b8900d4.'),
(15, 946688403000, '00dc6b06-a638-7008-97e9-2d87242b7a08', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'schedule_post', '{"social_account_ids":["00dc6acf-ac00-7002-9b3c-30e04e288afe"],"description":"Half price","draft":true}', 'ok', 0, '', '', '', 'operator', 'Posts made: 1 of 1. 00dc6b06-a638-700a-b7d0-a2ce2ecd911c'),
(16, 946688403000, '00dc6b06-a638-700b-bb34-17fe0d7df8aa', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '', '', 'cli', 'reject_post', '{"drafts":[{"post_id":"00dc6b06-a638-700a-b7d0-a2ce2ecd911c","revision":1}],"note":"No sales"}', 'ok', 0, '', '', '', 'operator', 'Rejected post 00dc6b06-a638-700a-b7d0-a2ce2ecd911c, which is cancelled at revision 2.'),
(17, 946688403000, '00dc6b06-a638-7010-941f-a857bcae6023', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO declined_content (id, workspace_id, post_id, fingerprint, options, decision, note) VALUES
('00dc6b06-a638-700c-9518-57ed51a7a75c', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6b06-a638-700a-b7d0-a2ce2ecd911c', 3139787695625020199, '', 'rejected', 'No sales');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at, commands) VALUES
(1, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7008-8736-45cb5f84ae44', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19","social_account_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0, ''),
(2, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7011-a004-364d381b9dc0', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7010-8821-c44d4a5a5440","batch_id":"00dc6acfac00700fbc9d622d97b0265a","social_account_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0, ''),
(3, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7019-917f-fea8de767ad4', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7018-87c6-42c9d3288d56","batch_id":"00dc6acfac007017b4c0c86f269c5cbd","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0, ''),
(4, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7021-8cb0-98c4eab66fd8', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7020-b6c3-b19846e575f6","batch_id":"00dc6acfac00701fb57a36c3a14dc43c","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(5, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7023-9804-bc840ffea4e4', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-7020-b6c3-b19846e575f6","batch_id":"00dc6acfac00701fb57a36c3a14dc43c","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account.', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, 'If it is there: postern posts settle 00dc6acf-ac00-7020-b6c3-b19846e575f6 posted
If it is not: postern posts settle 00dc6acf-ac00-7020-b6c3-b19846e575f6 again'),
(6, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7024-a388-8102c015f47a', 'post.published', '{"post_id":"00dc6acf-ac00-7010-8821-c44d4a5a5440","batch_id":"00dc6acfac00700fbc9d622d97b0265a","social_account_id":"00dc6acf-ac00-7007-a120-c00fe58f4f19","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0, ''),
(7, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6b06-a638-7003-8cfa-1490e64932e6', 'post.scheduled', '{"post_id":"00dc6b06-a638-7002-a708-2cbc9b8900d4","batch_id":"00dc6b06a6387001b2716a0a0bd3806f","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(8, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6b06-a638-7004-9747-091fadddffed', 'post.published', '{"post_id":"00dc6b06-a638-7002-a708-2cbc9b8900d4","batch_id":"00dc6b06a6387001b2716a0a0bd3806f","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(9, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6b06-a638-7007-8fa1-4d7c5cc35ff3', 'post.edited', '{"post_id":"00dc6b06-a638-7002-a708-2cbc9b8900d4","batch_id":"00dc6b06a6387001b2716a0a0bd3806f","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, ''),
(10, '00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6b06-a638-700d-bf7b-9ada7bf34410', 'post.rejected', '{"post_id":"00dc6b06-a638-700a-b7d0-a2ce2ecd911c","batch_id":"00dc6b06a6387009b4f560076ddc6a83","social_account_id":"00dc6acf-ac00-7002-9b3c-30e04e288afe","platform":"practice","revision":1,"decision":"rejected","note":"No sales"}', '', 946688403000, 'pending', 0, 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7022-ae11-41ac46759474', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-9ce5-937a9c85fe35', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-a2e8-4ee015735863', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO feed_articles (id, feed_id, workspace_id, id_mark, link_mark, path_mark, title_mark, summary_mark, published_at, offered_at, batch_id, accounts) VALUES
('article', 'blog', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 0, 0, 0, 0, 0, 0, 946688403000, '', '');

INSERT OR REPLACE INTO feeds (id, workspace_id, address, host, accounts, template, publish, maker_id, made_by, created_at, removed_at, revision, title, listed, etag, last_modified, checked_at, next_at, error, failing_since, alerted, gap_from, gap_until, gap_copied) VALUES
('blog', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', NULL, 'bakery.example', '00dc6acf-ac00-7007-a120-c00fe58f4f19', '', 0, '', '', 0, 946688403000, 0, '', 0, '', '', 0, 0, '', 0, 0, 0, 0, 0);

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-7010-8821-c44d4a5a5440', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7007-a120-c00fe58f4f19', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at, missing) VALUES
('00dc6acf-ac00-7010-8821-c44d4a5a5440', '00dc6acf-ac00-7007-a120-c00fe58f4f19', 'mastodon', 946684800000, 946771200000, 946688402000, 0);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7007-a120-c00fe58f4f19', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born, secrets_revision, backup_target, backup_target_since, backup_name, backup_sent_at, backup_tried_at, backup_trouble, backup_failed_told_at, backup_overdue_told_at, sessions_revision) VALUES
('b0da3672525fe6786e33ce855876af9e99f09a98e9e9e57a42d352182649f5b9', 311877381780132577, 9995890, 1799072601759695415, 8058496164005992071, '', 0, '', 0, 0, '', 0, 0, 1);

INSERT OR REPLACE INTO followers (account_id, day, count) VALUES
('00dc6acf-ac00-7002-9b3c-30e04e288afe', '2000-01-01', 0),
('00dc6acf-ac00-7007-a120-c00fe58f4f19', '2000-01-01', 12);

INSERT OR REPLACE INTO form_answers (id, workspace_id, created_at, sealed) VALUES
('form', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 946688403000, X'7365616C6564');

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7013-8d79-e3f2329f1767', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7012-ab16-ca739e9e4ade', '00dc6b06-a638-700f-aadc-4a433c204a3d', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('7856e4040962adb97462697d2e367198d8b0004dd5b75293a165c6abc657d718', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'test agent', 'stp_mcp_4d421e77fdedf518', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('2cbfba203ed0b8e0e2e47a8ef44c18e29eec03c4654898ffc75e0c1cb4a14b75', '00dc6b06-a638-7011-b14f-7e7ef0cb6198', '00dc6b06-a638-700f-aadc-4a433c204a3d', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to, frames, stripped_size, name, cleaned, encoding, pages) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 1, 17257, 'file', 0, '', 0);

INSERT OR REPLACE INTO members (user_id, workspace_id, role) VALUES
('00dc6b06-a638-700f-aadc-4a433c204a3d', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'editor');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 946688403000, X'C3752E4C2C43938A7D6A48B2F97FF78C31E5A51EFC9DB1DE14AA3A1B28B8');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7012-ab16-ca739e9e4ade', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-700f-aadc-4a433c204a3d', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, '9c90857a08e922845b8baac48cfba7e745a500f2b26bcb0e27d256e25a76b005', 'code', '00dc6b06-a638-7013-8d79-e3f2329f1767', 946688703000, 0);

INSERT OR REPLACE INTO originals (post_id, workspace_id, agent_changed_at, fingerprint, options, scheduled_at, slotted) VALUES
('00dc6acf-ac00-701c-a985-d13dbd91318b', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 946684800000, 7742782503622606852, '', 946695600000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7018-87c6-42c9d3288d56', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to, decision, review_note, former, reminded_for, approval_reasons, settled_breaches, cost, key_time, touched_by_person) VALUES
(1, '00dc6acf-ac00-7010-8821-c44d4a5a5440', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7007-a120-c00fe58f4f19', 'mastodon', 1, '', 0, '00dc6acfac00700fbc9d622d97b0265a', '', 'mcp', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 4708800578214104756, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'F867297894BB29E123D7AF076E663C40B80950B3E9A59BDFA8E08BB82030079F8C17609170D33CBE1A4EF5A8D0E793A5497B01A8DF46DDACB3B2A3EFE50BE2283D71B8EACCB894F44194F9459323676B601053D72C59509956CAD10388F905B9F621DE0352C0ABCD1A31FD9AE79034AF1A9CA9B07524566AB929A9E0C1F57DA9F01101194192494B7673CEAE093F61B479C89F39718B96D20E9960120CA05D455E1C1F10FCB393C2BD92C5415C41B224D5351B189616E0A5A0B1AD6C550143C6A59060D180959A262FA18F4738FEAEF5171C', '', 0, 0, 0, '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '', '', '', 0, '', '', 0, 0, 0),
(2, '00dc6acf-ac00-7018-87c6-42c9d3288d56', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 'practice', 0, '', 0, '00dc6acfac007017b4c0c86f269c5cbd', '00dc6acf-ac00-7018-87c6-42c9d3288d56', 'mcp', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 1099700840013525073, 'image', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '', '', '', 0, '', '', 0, 0, 0),
(3, '00dc6acf-ac00-701c-a985-d13dbd91318b', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 'practice', 0, '', 0, '00dc6acfac00701b90fcd4b0952642a6', '', 'mcp', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'test agent', 946684800000, 'draft', 946695660000, 0, 2, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 7742782503622606852, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '', '', '', 0, '', '', 0, 0, 1),
(4, '00dc6acf-ac00-7020-b6c3-b19846e575f6', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 'practice', 1, '', 0, '00dc6acfac00701fb57a36c3a14dc43c', '', 'mcp', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 4177655346967875458, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'D533A430EC13F222C4BCFC10D89D6657AB510A92B68EF37D2E3C27B9663F4E83873DD2911477F65EF585C1F0CAD7DEEBFDC2ADDA083AC4ECD2BAC24D30588257868C6F6AEF9D5DF1A9869E3A9229B4556B8F83DBA09C55B083BACC24ECE4938BADFF57C729CB7BA696C685F5A056454BDB937BB1683F41E6085B53083FD90289C5A4928B02C1DF303248B1D13CAB70D91CB0F2F709055530131FAA0A8C78C8E1BFD280A527553E15A59EB58A4930465A19443B229AC0E2A848747DCF1DBA3F5BE5E9747E26165C6613B83059B03D7F3A463DFDAD6BD3602E5C7384F37DAF806B4F7CF64906813B', '', 0, 0, 0, '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '', '', '', 0, '', '', 0, 0, 0),
(5, '00dc6b06-a638-7002-a708-2cbc9b8900d4', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 'practice', 1, '', 0, '00dc6b06a6387001b2716a0a0bd3806f', '', 'cli', '', 'operator', 946688403000, 'posted', 946688403000, 0, 2, 0, '', 0, 0, 946688403000, 0, 0, 946688403000, 1, 'practice-00dc6b06-a638-7002-a708-2cbc9b8900d4-0', '', '', 4386850038606642352, 'text', '', '', 'Open late', '', '[{"at":"2000-01-01T01:00:03Z","step":"send","result":"posted"},{"at":"2000-01-01T01:00:03Z","step":"edit","result":"The post was edited, as asked for by operator."}]', X'9B075D80C18ED20AC3E2C6B812E5DA6CA57A11C8EE9540B735E6101F85AA23BC665DC594BB4CEE17D8E45EBCEEA45A2BC100FA01417246596D280534AAF8E44A170B7275C84B48617968ADBA0E85AA311D63F8A3CA6C887732BE37DEC0F6CD43D90FCEC0438EE3ED8E0C72211365E3977C753F8B5CE42875A1E3D15C68973287B4D80452AF255AA29351705D44A6FD7CA5E36806C2F3CA7A38297EDF93B20BFE1075670BBD745BAE659F82702019019314B7EEC2682944', '', 0, 0, 0, '', '', '', '', '', 0, '', '', 0, 0, 0),
(6, '00dc6b06-a638-700a-b7d0-a2ce2ecd911c', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 'practice', 0, '', 0, '00dc6b06a6387009b4f560076ddc6a83', '', 'cli', '', 'operator', 946688403000, 'cancelled', 0, 0, 2, 0, 'draft', 1, 0, 946688403000, 0, 0, 0, 0, '', '', '', 3139787695625020199, 'text', '', '', 'Half price', '', '[{"at":"2000-01-01T01:00:03Z","step":"reject","result":"Revision 1 was rejected by operator. No sales"}]', NULL, '', 946688403000, 0, 0, '', '', 'rejected', 'No sales', '', 0, '', '', 0, 0, 0);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-7010-8821-c44d4a5a5440', 0, 'mastodon', '114000000000000001', '', 0),
('00dc6b06-a638-7002-a708-2cbc9b8900d4', 0, 'practice', 'practice-00dc6b06-a638-7002-a708-2cbc9b8900d4-0', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7018-87c6-42c9d3288d56', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents, settled_breaches) VALUES
('00dc6acf-ac00-7018-87c6-42c9d3288d56', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-7002-9b3c-30e04e288afe', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac007017b4c0c86f269c5cbd', 'mcp', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'test agent', '00dc6acf-ac00-7018-87c6-42c9d3288d56', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7001-b5aa-ecafdeaaedd1/00dc6acf-ac00-7013-9d60-19577f19ccf7.jpg"}]}', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', '');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, ''),
('f103f721-3d6d-5e11-9810-4615313aa930', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '00dc6acf-ac00-700d-8e10-4af8a5b4e272', 'http', '', '', '59eacf5fbcf17c70d3db5176276c23e1', 946684800000, 946684800000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'late_limit', X'755B6CE5E3C4CA6873BB90BC811878B49686E2C0B087E433846D2C19687E6155'),
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'timezone', X'4294E7A1FC401839B7B375677749FBBBD54081E1EDEFD5FFCB268E7A93A31B8F7B354D21B30540AF51F222'),
('serve', 'serve_url', X'B99A934447805E8C1FE3EEDADA004ADB434915EB9BE7C9193655E5BC9A6B2FBF7898D7F0EA889B8CCFAA0C3554D4B4C3D0DB8F');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7007-a120-c00fe58f4f19', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO spending (workspace_id, month, amount) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '2027-01', 15000);

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at, last_failure, last_failure_at, probed_as, probed_at, closed) VALUES
('bakery', 'menu', '', 0, 946688403000, '', 0, '', 0, 0);

INSERT OR REPLACE INTO tenant_history (tenant_id, version, saved_at, saved_by, preset, definition) VALUES
('bakery', 1, 946688403000, '', '', X'7F776DABE416191750C9DD999B4542145B32E030FDD96F388CBB86BEC20FBD5A0156176E49CD2CC0E133DF396C86594015C1FD663CF0BFA0E7E321A6EC1449615A4FDE910E233B629B75D83B0F596126854F2A48773EF27FEB36BFCADF1923BC0822CEAAAC4EFDFA15E27EB969C74FD4740A032B1B1BC7F8DB2471D34154AFF28A015C62AF60967D31EA9A818F8F14867923EF535B1570D78B45F17BB3A67E7D55DD76A345DFD6E7CF7B11A3445145781CE85DF25AD100F4EF7137454F711B49EC0FC4ED354906741FA8033D1D95D86195C6D28FA18E93A769B5C3DF30781A95172A82C0A43AA2A4FABF538189E3C85AD022872CED094B801BF64A83DACF0647ED62BD7231D0CAAFA55E449B1EBF10528115D5CD7287162DFB895410970B4750C96EFCA763F396B1ECA95A7979F209D7061A74D72B189F315C0F0856BAD2FB324AB76FAB760EF92FA1216B8A877ABCE27BD6BBE5802F3EF59226C9B942599142502DA2DE053A6F3E45AB26432B85DE8753C3CF9F16B0CD407B6211C040F52F48399C22E11132BED5D42DE3CEA0E2F14545F79DEF7CC657B05FCC8FAC57358A2D495A49B6F5F7BEA7B2F152FEDCA6512468A402697925A1E9EBDB29C21BC2E6459B4A4434C4583C5506DAAC75823EC6AD810257501594');

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition, old_token_hash, old_token_until, closures) VALUES
('bakery', 'ec59b9ef3144011f9c37c91125295450c5bf0d7ca7a829ab9b62fdae513cf044', '00dc6b06-a638-700e-bfee-6304de880777', '', 946688403000, X'7F776DABE416191750C9DD999B4542145B32E030FDD96F388CBB86BEC20FBD5A0156176E49CD2CC0E133DF396C86594015C1FD663CF0BFA0E7E321A6EC1449615A4FDE910E233B629B75D83B0F596126854F2A48773EF27FEB36BFCADF1923BC0822CEAAAC4EFDFA15E27EB969C74FD4740A032B1B1BC7F8DB2471D34154AFF28A015C62AF60967D31EA9A818F8F14867923EF535B1570D78B45F17BB3A67E7D55DD76A345DFD6E7CF7B11A3445145781CE85DF25AD100F4EF7137454F711B49EC0FC4ED354906741FA8033D1D95D86195C6D28FA18E93A769B5C3DF30781A95172A82C0A43AA2A4FABF538189E3C85AD022872CED094B801BF64A83DACF0647ED62BD7231D0CAAFA55E449B1EBF10528115D5CD7287162DFB895410970B4750C96EFCA763F396B1ECA95A7979F209D7061A74D72B189F315C0F0856BAD2FB324AB76FAB760EF92FA1216B8A877ABCE27BD6BBE5802F3EF59226C9B942599142502DA2DE053A6F3E45AB26432B85DE8753C3CF9F16B0CD407B6211C040F52F48399C22E11132BED5D42DE3CEA0E2F14545F79DEF7CC657B05FCC8FAC57358A2D495A49B6F5F7BEA7B2F152FEDCA6512468A402697925A1E9EBDB29C21BC2E6459B4A4434C4583C5506DAAC75823EC6AD810257501594', '', 0, 0);

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7002-9b3c-30e04e288afe', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7007-a120-c00fe58f4f19', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-700f-aadc-4a433c204a3d', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$NFFTVEVUNVNJSVNZRVRBSkQ0RE1MQUFIWUg$MqFss4Vygo5Ia9yV5BPEkZNiXxcWcqhAdH9scG5he3w', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7006-93d7-5d4e0de18c0e', '00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'webhook', 'hooks.example', '', X'C7E683D304E8C229396EFEA642BF88BFFBC1AE16CF5E3E7F2611CD876489F424292A169315B3226750DB4C742A8F158B89691F0E18837567888B8E571159748163DAD516FE59E4448A7C934C1B7C594DAD3BAE8EA7A3525FD391ABEDAFDB2F1742DBDB9EDA98A3B67BC6119EA8C52746DAEAF3FE6B6F268536D7CA145CE71DE6C4', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at, is_default) VALUES
('00dc6acf-ac00-7001-b5aa-ecafdeaaedd1', 'default', 'creator', 946684800000, 1);

COMMIT;
