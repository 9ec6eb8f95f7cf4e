-- The rows of a made-up data folder, saved by: go test ./migrations -run Save -update
-- schema: 7f9aaf21645e81f71f223266bd284e2bf18d81a9600d79ab27fe8e9bb558949b
-- secret.key: 19f879ca5e5ca42e2bf5c2051fb2cce2abda21d40bbf153c063684cdc2b5c2e4
-- agent key: stp_mcp_06951f958793aac8550083c071f336d0e7ee2cf28e0ee8292cd25ecebfb605a5

BEGIN;

INSERT OR REPLACE INTO accounts (id, workspace_id, network, remote_id, handle, name, avatar_url, followers, server, facts, options, trouble, token_expires_at, created_at, removed_at, credential) VALUES
('00dc6acf-ac00-7001-be0a-49fb432a3fb8', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'practice', '3dbdc81d5efc2d66', 'practice', 'Practice (publishes nowhere)', '', NULL, '', '', '', '', 0, 946684800000, 0, X'0FC03A7860132C1D3A5B2D76329F2BC7D5144877E67EC915D859C437F5ED'),
('00dc6acf-ac00-7005-8ecb-557f54dc8675', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'mastodon', 'social.example/109000000000000001', 'news@bakery.example', 'The Bakery', '', 12, 'https://social.example', '{"user_id":"109000000000000001","api_version":7,"limits":{"statuses":{"max_characters":500,"characters_reserved_per_url":23,"max_media_attachments":4},"media_attachments":{"supported_mime_types":["image/jpeg","image/png","image/gif","video/mp4"],"image_size_limit":16777216,"image_matrix_limit":0,"video_size_limit":41943040,"video_matrix_limit":0,"video_frame_rate_limit":60,"description_limit":1500}}}', '', '', 0, 946684800000, 0, X'410F2EFCD133DE6AFA180E532CD6D7A86B730657621849FB7D636AAFCDF57C3DDE8BC80143FCD62E4B409B0E4BB4009BF86EC1ACB5B23A116A');

INSERT OR REPLACE INTO attempts (id, workspace_id, expires_at, sealed) VALUES
('attempt', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 946688403000, X'7C399E16E71C65B71E5088845B36A49BDEAE26550D76EE95161F3CBAB739');

INSERT OR REPLACE INTO audit (id, created_at, request_id, workspace_id, key_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, client_id, caller, outcome) VALUES
(1, 946684800000, '00dc6acf-ac00-7008-9ab1-a9e48af5e95e', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '', '01a2c9fb-0c9e-5f70-b5c1-9f5f4af74c84', 'cli', 'create_key', '', 'ok', 0, '', '', '', 'operator', 'Made the key "test agent" (00dc6acf-ac00-7009-a8ca-605e9567ec08), with publish access.'),
(2, 946684800000, '00dc6acf-ac00-700a-9a61-5afaa50d28eb', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '1bb2ac50-5c3f-5abc-877f-9343113b6aa5', 'http', 'post_now', '{"description":"Oat bread today","platform":"mastodon","post_type":"text","social_account_id":"00dc6acf-ac00-7005-8ecb-557f54dc8675"}', 'ok', 0, '88625c833ade9ec0f14c7e464b63ec07', '', '', 'test agent', ''),
(3, 946684800000, '00dc6acf-ac00-700d-a55f-3d6b19177b39', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '1bb2ac50-5c3f-5abc-877f-9343113b6aa5', 'http', 'request_upload_url', '{"content_type":"image/jpeg","filename":"file","size_bytes":17257}', 'ok', 0, '88625c833ade9ec0f14c7e464b63ec07', '', '', 'test agent', ''),
(4, 946684800000, '00dc6acf-ac00-7010-88af-86fb813f21a8', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '1bb2ac50-5c3f-5abc-877f-9343113b6aa5', 'http', 'schedule_post', '{"description":"The day''s loaf","media_storage_path":"00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg","platform":"practice","post_type":"image","repeat":{"days":"daily"},"scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8"}', 'ok', 0, '88625c833ade9ec0f14c7e464b63ec07', '', '', 'test agent', ''),
(5, 946684800000, '00dc6acf-ac00-7013-82d0-4da32f52ef34', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '1bb2ac50-5c3f-5abc-877f-9343113b6aa5', 'http', 'schedule_post', '{"description":"Rye on Friday","draft":true,"platform":"practice","post_type":"text","scheduled_at":"2000-01-01T03:00:00Z","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8"}', 'ok', 0, '88625c833ade9ec0f14c7e464b63ec07', '', '', 'test agent', ''),
(6, 946684800000, '00dc6acf-ac00-7015-94ac-66b9ea2cc023', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '1bb2ac50-5c3f-5abc-877f-9343113b6aa5', 'http', 'post_now', '{"description":"Sold out","options":{"rehearse":"lose_reply"},"platform":"practice","post_type":"text","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8"}', 'ok', 0, '88625c833ade9ec0f14c7e464b63ec07', '', '', 'test agent', '');

INSERT OR REPLACE INTO deliveries (id, webhook_id, event_id, event_type, data, alert, created_at, status, attempts, queued_at, next_at, finished_at) VALUES
(1, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-7006-9bf1-83cc4554e7ad', 'connection.connected', '{"connection_id":"00dc6acf-ac00-7005-8ecb-557f54dc8675","social_account_id":"00dc6acf-ac00-7005-8ecb-557f54dc8675","platform":"mastodon","initiated_via":"test"}', '', 946684800000, 'pending', 1, 946684800000, 946684801000, 0),
(2, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-700c-8d4c-ec05559e8190', 'post.scheduled', '{"post_id":"00dc6acf-ac00-700b-9995-2ba180deada3","batch_id":"1d965baf1ea345a2141e18a93fbd7760","social_account_id":"00dc6acf-ac00-7005-8ecb-557f54dc8675","platform":"mastodon"}', '', 946684800000, 'pending', 1, 946684800000, 946684802000, 0),
(3, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-7012-b3c3-196980c53a3b', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7011-aef3-af2221296bb7","batch_id":"833d15ff8d5a3ac09d80e75eb63cc188","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8","platform":"practice"}', '', 946684800000, 'pending', 1, 946684800000, 946688403000, 0),
(4, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-7017-bb24-9705a5852250', 'post.scheduled', '{"post_id":"00dc6acf-ac00-7016-8eda-fc519896975d","batch_id":"6315ecb6f3f0b4adc0aeb6fb46626b8c","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8","platform":"practice"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(5, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-7019-b9bb-09f42bc98c14', 'post.published', '{"post_id":"00dc6acf-ac00-700b-9995-2ba180deada3","batch_id":"1d965baf1ea345a2141e18a93fbd7760","social_account_id":"00dc6acf-ac00-7005-8ecb-557f54dc8675","platform":"mastodon","url":"https://social.example/@news/114000000000000001"}', '', 946684800000, 'pending', 0, 946684800000, 946684800000, 0),
(6, '00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-701a-9ebf-7438833f803e', 'post.unconfirmed', '{"post_id":"00dc6acf-ac00-7016-8eda-fc519896975d","batch_id":"6315ecb6f3f0b4adc0aeb6fb46626b8c","social_account_id":"00dc6acf-ac00-7001-be0a-49fb432a3fb8","platform":"practice","reason":"unconfirmed","error_message":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}', 'The post “Sold out” to practice (practice) is unconfirmed. Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.
Look at the account. If it is there: postern posts settle 00dc6acf-ac00-7016-8eda-fc519896975d posted
If it is not: postern posts settle 00dc6acf-ac00-7016-8eda-fc519896975d again', 946684800000, 'pending', 0, 946684800000, 946684800000, 0);

INSERT OR REPLACE INTO delivery_tries (delivery_id, id, created_at, attempt, status_code, latency_ms, error) VALUES
(1, '00dc6acf-ac00-7018-b2c8-7b7924e1c1d4', 946684800000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(2, '00dc6acf-afe8-7000-a663-344580ad1b48', 946684801000, 1, 404, 0, 'hooks.example answered HTTP 404.'),
(3, '00dc6b06-a250-7000-ab7a-6014805cba36', 946688402000, 1, 404, 0, 'hooks.example answered HTTP 404.');

INSERT OR REPLACE INTO folder (key_check, revision, file_inode, file_born) VALUES
('68ba86b61118699033eee300f5823f15d18e6190bdf69b792efe0675b0b2ac71', -6966742362492331283, 9978706, 1798900745175223218);

INSERT OR REPLACE INTO grants (id, workspace_id, name, access, accounts, created_at, expires_at, revoked_at, last_used_at, client_id, user_id, resource, redirect_uri, challenge) VALUES
('00dc6b06-a638-7004-a131-93948aeaf4fa', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'Assistant', 'publish', '', 946688403000, 946688703000, 0, 0, '00dc6b06-a638-7003-b35d-308dc89bdf28', '00dc6b06-a638-7001-8fb8-ce774fa5231d', '/', '', '');

INSERT OR REPLACE INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes, media_bytes) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 1, 1159, 525, 65536);

INSERT OR REPLACE INTO keys (hash, id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at, maker_id, made_by, replaced_by) VALUES
('e46e7bae46af67f871a571c46ca2f2ab9d163d55969a947036f4fd33cd5d7ab4', '00dc6acf-ac00-7009-a8ca-605e9567ec08', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'test agent', 'stp_mcp_06951f958793aac8', 'publish', '', 946684800000, 0, 0, 946684800000, '', 'operator', '');

INSERT OR REPLACE INTO logins (hash, id, user_id, user_agent, created_at) VALUES
('bcb99769c223e4f7cb0476f99a87955f33d99a1d53ff6347e81ff3694a2c3752', '00dc6b06-a638-7002-9f53-714ed0c3fbdc', '00dc6b06-a638-7001-8fb8-ce774fa5231d', '', 946688403000);

INSERT OR REPLACE INTO media (path, workspace_id, type, size, sha256, width, height, animated, duration_ms, frame_rate, codec, audio_codec, upload_hash, created_at, charged_to) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'image/jpeg', 17257, 'a3deeca54d8896eb885d442c43a48d6fa915cfcedb84942e931d4f824fe71f90', 560, 560, 0, 0, 0.0, '', '', '', 946684800000, '00dc6acf-ac00-7009-a8ca-605e9567ec08');

INSERT OR REPLACE INTO members (user_id, workspace_id) VALUES
('00dc6b06-a638-7001-8fb8-ce774fa5231d', '00dc6acf-ac00-7000-9487-2aa92a44eccb');

INSERT OR REPLACE INTO metrics (post_id, day, views, likes, comments, shares, collected_at, workspace_id, account_id, network, sent_at) VALUES
('00dc6acf-ac00-700b-9995-2ba180deada3', '2000-01-01', NULL, 3, 2, 5, 946688402000, '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7005-8ecb-557f54dc8675', 'mastodon', 946684800000);

INSERT OR REPLACE INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES
('mastodon', '', '1', '', 1, 946688403000);

INSERT OR REPLACE INTO oauth_clients (id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust, user_id, workspace_id, created_at, seen_at, revoked_at) VALUES
('00dc6b06-a638-7003-b35d-308dc89bdf28', 'Assistant', '["https://assistant.example/back"]', 'none', '', '', 'verified', '00dc6b06-a638-7001-8fb8-ce774fa5231d', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 946688403000, 946688403000, 0);

INSERT OR REPLACE INTO oauth_tokens (seq, hash, kind, grant_id, expires_at, used_at) VALUES
(1, 'a47d7ea27f901fc8e0d28e09b9cce58462db3a225cee248b85481085294e94f9', 'code', '00dc6b06-a638-7004-a131-93948aeaf4fa', 946688703000, 0);

INSERT OR REPLACE INTO post_media (post_id, path) VALUES
('00dc6acf-ac00-7011-aef3-af2221296bb7', '00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg');

INSERT OR REPLACE INTO posts (seq, id, workspace_id, account_id, network, immediate, idempotency_key, key_fingerprint, batch_id, repeat_id, created_via, author_id, author, created_at, status, scheduled_at, slotted, revision, needs_approval, cancelled_from, cancelled_by_person, agent_changed_at, updated_at, next_at, holds_queue, sent_at, attempts, remote_id, url, error, fingerprint, media_type, media_path, title, text, extras, steps, progress, stopped_at, unapproved_agents, stuck_told_for, stuck_dismissed_for, charged_to, zone) VALUES
(1, '00dc6acf-ac00-700b-9995-2ba180deada3', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7005-8ecb-557f54dc8675', 'mastodon', 1, '', 0, '1d965baf1ea345a2141e18a93fbd7760', '', 'mcp', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'test agent', 946684800000, 'posted', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '114000000000000001', 'https://social.example/@news/114000000000000001', '', 2147776396392895384, 'text', '', '', 'Oat bread today', '', '[{"at":"2000-01-01T00:00:00Z","step":"send","result":"posted"}]', X'4051C087A88119845E4F6F7D28A41D32D31D1B92596C52046B160752DC1F0395CBE16B293C8CD3BC544E05F39EB0BE28A4207739C119B64275881B8BD5AB1C0E5E65FEA295FCBA46A9900F9C72FE9689A10BBC3F87FBED2633DFBDBE2C1A7C2AA9E0E480066AF5AF016BEA437D609504EB1D9D1B24DFF980FC82E7555A3C3FDE74AFE7E7627156A49FAB3E0B4490C55465BDE5777FC3D7904AE53C9462D3CA2D189824D1B9EB9C5946E7287E5A79B593B07FCBB25387F7D8B569F0F8E7EA349BBD879A8A4F32535E83EA081E9BD24672769E', 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', 0, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', ''),
(2, '00dc6acf-ac00-7011-aef3-af2221296bb7', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7001-be0a-49fb432a3fb8', 'practice', 0, '', 0, '833d15ff8d5a3ac09d80e75eb63cc188', '00dc6acf-ac00-7011-aef3-af2221296bb7', 'mcp', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'test agent', 946684800000, 'scheduled', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 946695600000, 0, 0, 0, '', '', '', 2348490258675910724, 'image', '00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg', '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg"}]}', '', NULL, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', 0, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', ''),
(3, '00dc6acf-ac00-7014-8d8d-9e5a15c1de68', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7001-be0a-49fb432a3fb8', 'practice', 0, '', 0, 'dfe21a3df0c0631436cbda8fe1c29d3f', '', 'mcp', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'test agent', 946684800000, 'draft', 946695600000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 0, 0, '', '', '', 1969584282420950649, 'text', '', '', 'Rye on Friday', '', '', NULL, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', 0, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', ''),
(4, '00dc6acf-ac00-7016-8eda-fc519896975d', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7001-be0a-49fb432a3fb8', 'practice', 1, '', 0, '6315ecb6f3f0b4adc0aeb6fb46626b8c', '', 'mcp', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'test agent', 946684800000, 'unconfirmed', 946684800000, 0, 1, 0, '', 0, 946684800000, 946684800000, 0, 0, 946684800000, 1, '', '', 'Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again.', 5208947058244757247, 'text', '', '', 'Sold out', '{"options":{"rehearse":"lose_reply"}}', '[{"at":"2000-01-01T00:00:00Z","step":"look up","result":"Practice lost its reply, as asked. It cannot be looked up. It may be public, so it was not sent again."}]', X'67F39A1E99531043226226BCDDAE5D674F5B4D3B0D7DD15BD027930402C059B57F861024128E09822A84F1D7AED57DD38CD2F1EB06385D8B73AF72FAF52ED2A2D2DFC32B42C173BDF9C963F9144E3ECC923DB5D150659DA067E479C46A1118B62EA4798948807D7B0CD12E4BA4584508F7BE12C0E72A8B5893643981F7A51398117A8F08351A03603A6A8690AC7CE6E37777E9693CDC03926D1C2F05F358B15A1297FD25DA52F65797FAFA569636FBFA7BD793A3CD55B88091AF44C7CF9356D7FBE08BDAA93269622E036F1E739362E0E56098F2EEF9E6DFE2F400C4B49F321BBE33C026C51713', 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', 0, 0, '00dc6acf-ac00-7009-a8ca-605e9567ec08', '');

INSERT OR REPLACE INTO reading_waits (account_id, until, failures, reason) VALUES
('00dc6acf-ac00-7005-8ecb-557f54dc8675', 946688403000, 1, 'Mastodon was down.');

INSERT OR REPLACE INTO readings (post_id, account_id, network, posted_at, due_at, asked_at) VALUES
('00dc6acf-ac00-700b-9995-2ba180deada3', '00dc6acf-ac00-7005-8ecb-557f54dc8675', 'mastodon', 946684800000, 946771200000, 946688402000);

INSERT OR REPLACE INTO receipts (post_id, part, network, remote_id, ref) VALUES
('00dc6acf-ac00-700b-9995-2ba180deada3', 0, 'mastodon', '114000000000000001', '');

INSERT OR REPLACE INTO repeat_media (repeat_id, path) VALUES
('00dc6acf-ac00-7011-aef3-af2221296bb7', '00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg');

INSERT OR REPLACE INTO repeats (id, workspace_id, account_id, days, clock, zone, until, batch_id, created_via, author_id, author, post_id, date, next_at, agent_changed_at, title, text, extras, unapproved_agents) VALUES
('00dc6acf-ac00-7011-aef3-af2221296bb7', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7001-be0a-49fb432a3fb8', 127, 14400, 'Europe/Berlin', 0, '833d15ff8d5a3ac09d80e75eb63cc188', 'mcp', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'test agent', '00dc6acf-ac00-7011-aef3-af2221296bb7', 946684800000, 946695600000, 946684800000, '', 'The day''s loaf', '{"media":[{"storage_path":"00dc6acf-ac00-7000-9487-2aa92a44eccb/00dc6acf-ac00-700e-a9bf-e44ee5e3874e.jpg"}]}', '00dc6acf-ac00-7009-a8ca-605e9567ec08');

INSERT OR REPLACE INTO sessions (id, workspace_id, key_id, transport, client_name, client_version, ip_hash, created_at, last_activity_at, ended_at, client_id) VALUES
('01a2c9fb-0c9e-5f70-b5c1-9f5f4af74c84', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '', 'cli', '', '', '', 946684800000, 946684800000, 0, ''),
('1bb2ac50-5c3f-5abc-877f-9343113b6aa5', '00dc6acf-ac00-7000-9487-2aa92a44eccb', '00dc6acf-ac00-7009-a8ca-605e9567ec08', 'http', '', '', '88625c833ade9ec0f14c7e464b63ec07', 946684800000, 946684800000, 0, '');

INSERT OR REPLACE INTO settings (scope, name, value) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb', 'late_limit', X'E788068329922B75771BC41F39B1E6DD63884C88C3A4DD5032CF57837DA6D261'),
('00dc6acf-ac00-7000-9487-2aa92a44eccb', 'timezone', X'E98419FD6079993568FF0D5D95853F90CEFEFE82E8B8F050A2C0C25AAD4B3A71C56A7C8FBCD348C2E9312D'),
('serve', 'serve_url', X'DEF286C7C4220D34CCE3A7BE588514ED50FB034BDD5CEC147A021CAA93FDAF3BFB8F801010EDDD15298C62DC2C11B31B7A7B2D');

INSERT OR REPLACE INTO slots (account_id, workspace_id, zone, times) VALUES
('00dc6acf-ac00-7005-8ecb-557f54dc8675', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'Europe/Berlin', 'mon-fri 09:00');

INSERT OR REPLACE INTO storage (workspace_id, bytes) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb', 17257);

INSERT OR REPLACE INTO tenant_calls (tenant_id, tool, hour, calls, empty, errors, latencies) VALUES
('bakery', 'menu', 946688403000, 1, 0, 0, '{"20":1}');

INSERT OR REPLACE INTO tenant_health (tenant_id, tool, latest, unhealthy_since, called_at) VALUES
('bakery', 'menu', '', 0, 946688403000);

INSERT OR REPLACE INTO tenants (id, token_hash, revision, preset, updated_at, definition) VALUES
('bakery', 'dc06ceae9bd48508de715b00913e33e46375f8c8e9b31df13e5e328ca28898ab', '00dc6b06-a638-7000-81b6-b5bc04865acb', '', 946688403000, X'FA9E01FF7CF7106278CBF91E8B8D3D0A6F173883B10E47CD8A004784ADA7E8635447929C97A838F9172BD8706A5A8A72FE229EC69C4D78AA085C39090FE3605CF7944A057BE54F01B44E505C3F63AC582797BD252A7FD96B80BC8F8A5AA0F13E74DAB1B897DB383734230AF0D8271F69E51C2015CC22EE42CDD5A04A909804E07FCE552A264156F53EF0D5C6DB79DCEAB02376925BC95E4E2E6EAC40A18CE2E492EC4A06FAE15D88E3CF1427DDF8EAA1223F69BC98A088AD27F7DCE1C25EA746C1B32AE9D9DE8E4CE1539DA2B12A7A5866E23B36EDE683C167F7BA377A19B664F6937E8E149634BB0061070DBA30D3C5309FA440E87F482AE01F87F874AD26CE225E3415303B721925A4537D0BE04D44E3694F9399DE66AE9107ACB82C97986571AFDBC3E02DB0DCA8E60F86C63094A00A8263AA4EBD183CD780FD1AE7AFE0735943493DFF6124CEF45F3BFD297839096CB6521B03D8A441AED1A1C27077A4E15F7977A2D99430D2D3BF3DD8E3DC610B2AF2A402A529DA7237293D514145C58808FAAE5AECA78C7CA4A9B9ECB0EB965BA1CE2F54140CC4093C055AF05CC71834D2357D9028C8634B4A0A56BD624D9D91A34A20BDE2F4C8D8077D88BB95C4BF330EC32CA48068C5B80E15AF1D8DA8B801CE45C1D3E242');

INSERT OR REPLACE INTO upkeep (account_id, due_at, renewed_at, failures, warned) VALUES
('00dc6acf-ac00-7001-be0a-49fb432a3fb8', 946771200000, 0, 0, 0),
('00dc6acf-ac00-7005-8ecb-557f54dc8675', 946771200000, 0, 0, 0);

INSERT OR REPLACE INTO usage (workspace_id, month, tool, calls) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb', '2000-01', 'post_now', 2),
('00dc6acf-ac00-7000-9487-2aa92a44eccb', '2000-01', 'request_upload_url', 1),
('00dc6acf-ac00-7000-9487-2aa92a44eccb', '2000-01', 'schedule_post', 2);

INSERT OR REPLACE INTO users (id, name, operator, password, link_hash, link_expires_at, created_at) VALUES
('00dc6b06-a638-7001-8fb8-ce774fa5231d', 'editor', 0, '$argon2id$v=19$m=19456,t=2,p=1$TE9aNUhNSUwzRkVKSFJLNzU3V0lUMzVHSVI$+l5CA9oYU24pHIXLFMLiB1DDsqq/T3mKCHyG3JWlMlQ', '', 0, 946688403000);

INSERT OR REPLACE INTO webhooks (id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at, last_error, failing_since, strikes, exhausted, rest_until, maker_id, made_by) VALUES
('00dc6acf-ac00-7004-926e-9bd854f6973c', '00dc6acf-ac00-7000-9487-2aa92a44eccb', 'webhook', 'hooks.example', '', X'05808F7AFC36E97C0C50F3E3EA081031162AF754A907C11975FC5AB2410288580BC38E39AAC762DA6832DAEF1838B1524196FAD47C1CEEE644CF4A207C0C010D9A00443DF3F703AAA1403F3EE0B3D4C5FB3FA07EDA83187D79B1F96B1515E972B399FB891FF9C8EDCDB70DDD2E75638085152F982E15274F1FBDB5C1BF58131756', 946684800000, 0, 0, 'hooks.example answered HTTP 404.', 946684800000, 3, 0, 946688406000, '', 'operator');

INSERT OR REPLACE INTO workspaces (id, name, plan, created_at) VALUES
('00dc6acf-ac00-7000-9487-2aa92a44eccb', 'default', 'creator', 946684800000);

COMMIT;
