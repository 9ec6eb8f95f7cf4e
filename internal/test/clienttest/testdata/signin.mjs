// An official client that is given only a URL: it registers, has a person consent in Chromium,
// calls a tool, refreshes and calls again. PLAN says which client, and how the person signs in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const plan = JSON.parse(process.env.PLAN);
const sdk = plan.modern
  ? await import("@modelcontextprotocol/client")
  : Object.assign({}, ...(await Promise.all(["index", "auth", "sse", "streamableHttp"].map((name) => import(`@modelcontextprotocol/sdk/client/${name}.js`)))));

const callback = createServer((_, response) => response.end("Connected.")).listen(0, "127.0.0.1");
await once(callback, "listening");
const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;

async function connect(browser, url) {
  const kept = { consents: 0 };
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: "Outside check", redirect_uris: [redirectUrl], grant_types: ["authorization_code", "refresh_token"], token_endpoint_auth_method: "none" },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (page) => void (kept.consents++, (kept.page = page)),
  };
  const Transport = url.endsWith("/sse") ? sdk.SSEClientTransport : sdk.StreamableHTTPClientTransport;
  const open = () => new Transport(new URL(url), { authProvider });
  const newClient = () => new sdk.Client({ name: "outside check", version: "1" }, plan.modern ? { versionNegotiation: { mode: "auto" } } : {});

  const refused = open();
  await assert.rejects(newClient().connect(refused), (error) => kept.page !== undefined || assert.fail(error));
  const answer = await consent(browser, kept.page);
  await refused.finishAuth(plan.modern ? answer : answer.get("code"));

  const client = newClient();
  await client.connect(open());
  assert.equal(client.getNegotiatedProtocolVersion?.() > "2026", plan.modern && !url.endsWith("/sse"));
  const call = async () => {
    const result = await client.callTool({ name: url.includes("/api/") ? "list_connections" : "ping", arguments: {} });
    assert.ok(!result.isError, result.content[0].text);
  };
  await call();
  const first = kept.tokens;
  kept.tokens = { ...first, access_token: "expired" };
  await call();
  assert.notEqual(kept.tokens.refresh_token, first.refresh_token);
  assert.deepEqual([kept.consents, kept.tokens.scope], [1, "read draft"]);
  await client.close();
}

async function consent(page, address) {
  await page.goto(address.href);
  if (page.url().includes("/signin")) {
    await page.getByLabel("Password").fill(plan.password);
    await page.keyboard.press("Enter");
  }
  assert.equal(await page.locator("#destination").textContent(), new URL(redirectUrl).host);
  await page.getByLabel("Draft").check();
  await page.getByRole("checkbox").first().check();
  await page.getByRole("button", { name: "Allow" }).click();
  await page.waitForURL(`${redirectUrl}?*`);
  return new URL(page.url()).searchParams;
}

const browser = await chromium.launch({
  executablePath: plan.chromium,
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-background-networking", `--ignore-certificate-errors-spki-list=${plan.certificate}`],
});
try {
  const page = await browser.newPage();
  for (const url of plan.urls) await connect(page, url);
} finally {
  await browser.close();
  callback.close().closeAllConnections();
}
