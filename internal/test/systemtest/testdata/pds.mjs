// Starts Bluesky's own PDS and a directory for it on loopback, and says when they are ready.
import plc from "@did-plc/server";
import { PDS, envToCfg, envToSecrets, readEnv } from "@atproto/pds";

async function onLoopback(service) {
  const listen = service.app.listen.bind(service.app);
  service.app.listen = (port) => listen(port, "127.0.0.1");
  await service.start();
}

const directory = Number(new URL(process.env.PDS_DID_PLC_URL).port);
await onLoopback(plc.PlcServer.create({ db: plc.Database.mock(), port: directory }));
await onLoopback(await PDS.create(envToCfg(readEnv()), envToSecrets(readEnv())));
console.log("ready");
