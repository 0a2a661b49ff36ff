// A program that writes an empty PostgreSQL's files to its standard output.
import { gzipSync } from "node:zlib";
import { createPostgres } from "./postgres.ts";

const postgres = await createPostgres();

// They are two thirds of the image, and nothing here creates a database.
for (const name of ["template0", "template1"]) {
  await postgres.exec(`alter database ${name} is_template false`);
  await postgres.exec(`drop database ${name}`);
}
await postgres.exec("checkpoint");

const image = await postgres.dumpDataDir("none");
process.stdout.write(gzipSync(await image.arrayBuffer()));
await postgres.close();
