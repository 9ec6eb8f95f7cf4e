-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: 1f8adee91835d9fec9a681615c6073012fe0a04e3d9c0eae6695157725c80297
-- secret.key: b6d28bae7d21820aae12302cef0dd1569f5a0298780d0d5ae1245ae94f7c8970
-- agent key: stp_mcp_4e09b53b67f7165cbd16c5ea7b7b7f24de2126c6c93179b6a0aea347431c7e7e

BEGIN;

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'practice', 'f4029496dd7b4ba8', 'practice', 'Practice (publishes nowhere)', '', NULL, '', '', '', '', 0, 946684800000, 0, X'3B50B9AF51DFDFE7BEF93206D500770DBAE3B9BF209F6EDEF10BB1F481F1'),
('00dc6acf-ac00-7006-a4cb-338c2a724f6a', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500}}}', '', '', 0, 946684800000, 0, X'B2B26269EB6C8CF97BCE570793A39AD4EED1AA313F116EA43807CD9B6CBF0E4806AA19BF68A7EF952444E3D46DDF1B51E9FC99A4E07CF24670');

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7003-ae31-e07fed0c3598', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '', '', 'cli', 'set_plan', '', 'ok', 0, '', '', '', 'operator', 'plan: pro → creator'),
(2, 946684800000, '00dc6acf-ac00-7004-93fe-86eec4e642ad', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '', '', 'cli', 'add_webhook', '', 'ok', 0, '', '', '', 'operator', 'Added the webhook hooks.example (webhook), 00dc6acf-ac00-7005-8452-6855a7008745.'),
(3, 946684800000, '00dc6acf-ac00-7008-98ff-7fc5cf66393b', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '', '', 'cli', 'set_slots', '{"social_account_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a","times":["mon-fri 09:00"]}', 'ok', 0, '', '', '', 'operator', 'The slots of news@bakery.example (mastodon): mon-fri 09:00.'),
(4, 946684800000, '00dc6acf-ac00-700a-a49f-375fc9ae4746', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '', '', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-700b-8c4d-bc7befd06e5e), with publish access to all accounts.'),
(5, 946684800000, '00dc6acf-ac00-700c-a366-87e97fe5b04f', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'a61c7a29-7df8-5802-99b5-c8a0631a707b', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a"}', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'test agent', 'Made post 00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2.'),
(6, 946684800000, '00dc6acf-ac00-7010-a068-baac191cdabd', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'a61c7a29-7df8-5802-99b5-c8a0631a707b', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'test agent', 'Reserved 17257 bytes for 00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg.'),
(7, 946684800000, '00dc6acf-ac00-7012-9c12-b5062b22c038', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '', '', 'http', 'receive_upload', '', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'upload URL', 'Stored 00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg, of 17257 bytes.'),
(8, 946684800000, '00dc6acf-ac00-7014-830c-6992663c3fca', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'a61c7a29-7df8-5802-99b5-c8a0631a707b', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a"}', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'test agent', 'Made post 00dc6acf-ac00-7016-92b4-8cab3389806a.'),
(9, 946684800000, '00dc6acf-ac00-7018-a2be-151519cfe778', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'a61c7a29-7df8-5802-99b5-c8a0631a707b', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a"}', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'test agent', 'Made post 00dc6acf-ac00-701a-ae64-f223f081e79e.'),
(10, 946684800000, '00dc6acf-ac00-701b-ac93-e2c6d12a92de', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'a61c7a29-7df8-5802-99b5-c8a0631a707b', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a"}', 'ok', 0, 'd9c3fb0e7bc4217259acd59b087ae0fc', '', '', 'test agent', 'Made post 00dc6acf-ac00-701d-a049-880874d75489.'),
(11, 946688403000, '00dc6b06-a638-7002-8276-fa115be33b48', '', '', 'b5689173-f669-53d3-bf7a-11e76fbc9bc2', 'web', 'set_password', '', 'ok', 0, '', '', '', 'editor', 'Set a new password, and signed the other browsers out.');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at) VALUES
(1, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-7007-92cb-2e3ed881f21a', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a","social_account_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0),
(2, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-700f-a874-889ee6cd021c', 'post.scheduled', '{"post_id":"00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2","batch_id":"00dc6acfac00700d97afd6c976642a69","social_account_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0),
(3, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-7017-b4fa-d82058d45155', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7016-92b4-8cab3389806a","batch_id":"00dc6acfac007015864a13dbcd1d4855","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0),
(4, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-701e-82de-6916ae5f2412', 'post.scheduled', '{"post_id":"00dc6acf-ac00-701d-a049-880874d75489","batch_id":"00dc6acfac00701cb872be781893f9e0","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(5, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-7020-87ba-48aa51e63284', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-701d-a049-880874d75489","batch_id":"00dc6acfac00701cb872be781893f9e0","social_account_id":"00dc6acf-ac00-7001-b6da-a62c3d5b4c7a","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account. If it is there: postern posts settle 00dc6acf-ac00-701d-a049-880874d75489 posted
If it is not: postern posts settle 00dc6acf-ac00-701d-a049-880874d75489 again', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(6, '00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-7021-8a89-f09735e17d84', 'post.published', '{"post_id":"00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2","batch_id":"00dc6acfac00700d97afd6c976642a69","social_account_id":"00dc6acf-ac00-7006-a4cb-338c2a724f6a","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0);

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-701f-b3b3-a596e38c99c5', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-9f95-65bc68a6155e', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-a5e6-0e2d4b5867d9', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO figures (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7006-a4cb-338c2a724f6a', 'mastodon', 946684800000);

INSERT OR REPLACE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at) VALUES
('00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2', '00dc6acf-ac00-7006-a4cb-338c2a724f6a', 'mastodon', 946684800000, 946771200000, 946688402000);

INSERT OR REPLACE INTO figures_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7006-a4cb-338c2a724f6a', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born) VALUES
('dc147e427823a3021a5238d7887f5265731b8a6af5e46eaddd4b06a1917a0f4f', 6748701294934778239, 9986829, 1798903370214212739);

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7005-a5f2-e63454ac47ea', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7004-b0f0-9d08eed17ca5', '00dc6b06-a638-7001-8b2d-0e8b5cb08909', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('74f2eb34b91233c9bfe894cbe38a3bfa990d642d59bd514cac8278aa2929dcc5', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'test agent', 'stp_mcp_4e09b53b67f7165c', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('fd34f7a89dad32e7768c8dcb09e01b259c52da39f8e9fe3e7265ee6bf521187d', '00dc6b06-a638-7003-8210-4726a2f15dce', '00dc6b06-a638-7001-8b2d-0e8b5cb08909', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-700b-8c4d-bc7befd06e5e');

INSERT OR REPLACE INTO members (user_id, workspace_id) VALUES
('00dc6b06-a638-7001-8b2d-0e8b5cb08909', '00dc6acf-ac00-7000-87d7-35ef6682a85f');

INSERT OR REPLACE INTO messages (workspace_id, fingerprint, reply, expires_at) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', 1, '', 946688403000);

INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 946688403000, X'17B4E9BB7074F7E2ECB56FD9E3B042E5FB067B247F705FB21894AE7078DF');

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7004-b0f0-9d08eed17ca5', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-7001-8b2d-0e8b5cb08909', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, '954e22ad3f1f7186d61016e0a34951d6c3153d1033dd3c51752840a2a5148356', 'code', '00dc6b06-a638-7005-a5f2-e63454ac47ea', 946688703000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7016-92b4-8cab3389806a', '00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, zone, stopped_at, stuck_told_for, stuck_dismissed_for, unapproved_agents, charged_to) VALUES
(1, '00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7006-a4cb-338c2a724f6a', 'mastodon', 1, '', 0, '00dc6acfac00700d97afd6c976642a69', '', 'mcp', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 856191981901183999, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'6BDE1AA93AF52E037BEC4ADA6EE5FC5A642F5245869C64B7D994043CD505518296D4509D6366386C5FE3796DA11873F1061A1DCC70104D2F82BD4D88883CE53CE2DEE7603CE61DCB363207D2C6FE0F65FD4A6B46F589217C37BAA31CF5EB209471F68A23066D25A0FB375FDFE87B04D55A702AF24721FF4FDCBA461FB157497C88B8D9BD2486692531B89D0D6034768C10CBFF0982E2653AB63513435656296FF1776742E79057D12089C046BD25B1D363446CAB683DE591B0E1D19C004FBDB0DE43EFCD6B5FCEE83B19CA200CB8F4A9E828', '', 0, 0, 0, '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e'),
(2, '00dc6acf-ac00-7016-92b4-8cab3389806a', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', 'practice', 0, '', 0, '00dc6acfac007015864a13dbcd1d4855', '00dc6acf-ac00-7016-92b4-8cab3389806a', 'mcp', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 8854998199028435232, 'image', '00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg"}]}', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e'),
(3, '00dc6acf-ac00-701a-ae64-f223f081e79e', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', 'practice', 0, '', 0, '00dc6acfac007019b8fb217cb18cd2a6', '', 'mcp', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'test agent', 946684800000, 'draft', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 4884035484510263761, 'text', '', '', 'Rye on Friday', '', '', NULL, '', 0, 0, 0, '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e'),
(4, '00dc6acf-ac00-701d-a049-880874d75489', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', 'practice', 1, '', 0, '00dc6acfac00701cb872be781893f9e0', '', 'mcp', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 5054593896828463448, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'E8D94B62A81742B97198BF30F281AC37072074EAAD45DBAEF8C2C4A5904B8E84FB8B7B77EA0295A2CB86D5549505C8BD412C8AA75335E9D614EB41F82EB8E7CE2C54D999F791B69F7B71AF498CA9D4688EA86E25F65FFFBEA10FCAF843BE34D53DE48BE4B089319386A11E68814C596A95631DCBBE9E95056D2ABCA310B22FC0CA4BADBDA686758DA8D5259BF31EEA6F84A5EA2A14F2CE31F70EE300B67E3C6D5B51ECA0CB2596BD3B696092CE5C3EA44A7D671F5EA1B8265CEE5AB262B8E00A9E5783ACA080D51456784BDF8B46C056E259933BADB69CA985D4DFD04BF246A09EC55641E046DA', '', 0, 0, 0, '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e');

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES
('00dc6acf-ac00-700e-8b7f-6c8f13ed8ed2', 0, 'mastodon', '114000000000000001', '', 0);

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7016-92b4-8cab3389806a', '00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents) VALUES
('00dc6acf-ac00-7016-92b4-8cab3389806a', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', 127, 14400, 'Europe/Berlin', 0, '00dc6acfac007015864a13dbcd1d4855', 'mcp', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'test agent', '00dc6acf-ac00-7016-92b4-8cab3389806a', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7000-87d7-35ef6682a85f/00dc6acf-ac00-7011-b7f8-fe17d7cab034.jpg"}]}', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('a61c7a29-7df8-5802-99b5-c8a0631a707b', '00dc6acf-ac00-7000-87d7-35ef6682a85f', '00dc6acf-ac00-700b-8c4d-bc7befd06e5e', 'http', '', '', 'd9c3fb0e7bc4217259acd59b087ae0fc', 946684800000, 946684800000, 0, ''),
('b5689173-f669-53d3-bf7a-11e76fbc9bc2', '', '', 'web', 'editor', '', '', 946688403000, 946688403000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', 'late_limit', X'3FD820A8A8DFFEFA5797C65C7DD7467772E8E9E859EFDC9770A998574DB2F127'),
('00dc6acf-ac00-7000-87d7-35ef6682a85f', 'timezone', X'A2A7A7251D0236A66084D716C180304BCD9662C0D6B171F564516182115A26F6C650D11410FE6A2568A6C4'),
('serve', 'serve_url', X'BFDCB49F74ED8A67AB95E3C6E398B06B483534BBD650B6A149C935DCDE3D5943368CFB5C35F554496199A94E637C8588D85EBA');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7006-a4cb-338c2a724f6a', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at) VALUES
('bakery', 'menu', '', 0, 946688403000);

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition) VALUES
('bakery', 'ea11af34f1fa918460bf226cb71f6cb089e96f7a581714c0e0ef146989f2b859', '00dc6b06-a638-7000-81d9-e0d1445a0f94', '', 946688403000, X'34F9C7AD2BD8F9E154B9CE498011AFF7B29A55B083B94DCF231A4C19D3CC86D5CF08F51E496E69D236DF46DC42DDF5B2B8B6BAADAFEA56D8AFE5CCBC78D28A3A20E1538F2D3BE516AFA6394B3F9743434727ACF87F26BC0394F24091C2FDF7F20D5CA0A1D985874E2EAC4433DA7A480D6A6DE3B004B8F7EC9A8B9401E10600C090A46C01C0ABF21B648CE7C89DCCFFDE62FB4D006B2EE419B005A557A48917A80A8261AA03A9CD524204AD085D56F97D7545D6F5830228B2E631A238E5D3E771CE82C81E23AC8FA7C232C3FBD10B37C3D6F71B7F7A9633D93D20B6677272549CE9BFB5E865C3515F2D34D0EFA3461FBDE4B881A6377F8B64441ACEEB65B4289BB1DB72CCA40DCB2972B9D14464B11E12F11D9E1EADC273599E2CB0745A3BCF0B86120171B20C89B4D811CD60FD0EF109F789BF19E5DD4CBDA79CD64401F1D4CC65DAFD10FDF248ECBFEFDE9CCE746790BBFC42D6A04B3B2CA121C0A97A6C7541EB91AFFD1FA17213031AFFD2A3F8C2127E57D3731F85ACC6404469778112B2DC94C10B19430466D27DC0598F16FE6DAF72833523586D52DC5B12492A0538664E2064428EE89578E5C20BE9F26A7E56D713C29948E475EC69E7B9BD8FD614C9832E731BF9F5FD0A4F19BD0442DFCFDF2A37D09354F641');

INSERT OR REPLACE INTO token_checks (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7001-b6da-a62c3d5b4c7a', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7006-a4cb-338c2a724f6a', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7000-87d7-35ef6682a85f', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7000-87d7-35ef6682a85f', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-7001-8b2d-0e8b5cb08909', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$MkhISk9EUEVSWjdPSldYN05WM1FBRDdIQTY$QRXd95MXnW6vtREj3mtibWDyPgAtHtukoasXIZuPc5I', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7005-8452-6855a7008745', '00dc6acf-ac00-7000-87d7-35ef6682a85f', 'webhook', 'hooks.example', '', X'F232313D1CA6F515641EA90B504120A5744087A7DDE9E15D51A2CDE0DF96AC06F6740A2F0C03A047A86816C71BCE0ABEBF30A6E9E75D15E28D51376CF18EBBAF2F27F3EAC2EC9FDA5A926FCF745A07F35637CE453D9ED235A5A9F7E3BFDD362BD4CEA4506B8ABB9DDFDC21E4C69DB2D91E06C059692E00E06727E212AB7FC33D55', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at) VALUES
('00dc6acf-ac00-7000-87d7-35ef6682a85f', 'default', 'creator', 946684800000);

COMMIT;
