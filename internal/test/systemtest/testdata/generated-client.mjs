// Validates Postern's OpenAPI document, generates a client from it, and schedules and reads a post with that client.
import { pathToFileURL } from "node:url";
import { compileErrors, validate } from "@readme/openapi-parser";
import { generateApi } from "swagger-typescript-api";

const { URL: base, KEY: key, OUT: output } = process.env;
const spec = await (await fetch(`${base}/api/v1/openapi.json`)).json();
const verdict = await validate(structuredClone(spec));
if (!verdict.valid) throw new Error(compileErrors(verdict));

await generateApi({ spec, output, fileName: "api.ts", toJS: true, silent: true });
const { Api } = await import(pathToFileURL(`${output}/api.js`));
const api = new Api({ baseUrl: `${base}/api/v1`, securityWorker: () => ({ headers: { Authorization: `Bearer ${key}` } }) });

const [account] = (await api.connections.listConnections({}, { secure: true })).data;
const post = { social_account_id: account.id, platform: account.platform, post_type: "text", description: "Generated", scheduled_at: "2099-01-01T00:00:00Z" };
const { scheduleId } = (await api.posts.createPost(post, { secure: true })).data;
console.log(JSON.stringify((await api.posts.getPost(scheduleId, { secure: true })).data));
