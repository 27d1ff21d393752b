import { join } from 'node:path';
import { version } from '../../package.json';
import type { Shard } from '../engine/running/shards';
import { fileError } from '../formats/files/source';
import { pathSource } from '../library/files';
import { pack, unpack } from '../project/container';
import { recordOf, withoutData } from '../study/study';
import { recordPath, runRecord, type Account, type Results } from './outcome';
import type { Write } from './output';

const SHARD_FILE = 'shard.bin';
const SHARD_FORMAT = 2;

/** Only the first shard carries the catalog and the references, which all have in common. */
export interface ShardFile {
  version: string;
  shard: Shard;
  account: Account;
  parts: Results;
  /** The format of the stream that it wrote, if any. */
  streamFormat?: string;
  /** The absolute path of the index that it read, if any. */
  indexPath?: string;
}

export function shardPath(folder: string): string {
  return join(folder, SHARD_FILE);
}

export async function writeShard(
  write: Write,
  folder: string,
  { shard, account, ...rest }: Omit<ShardFile, 'version'>,
): Promise<void> {
  const study = withoutData(account.study);
  const common =
    shard.index === 1
      ? { study }
      : { study: { ...study, catalog: undefined }, referenceFiles: account.referenceFiles.map(recordOf) };
  await write(recordPath(folder), runRecord(account, {}, { shard }));
  // The shard goes last: a scheduler takes it as the sign that the work is done.
  await write(
    shardPath(folder),
    pack('shard', SHARD_FORMAT, { version, shard, account: { ...account, ...common }, ...rest }),
  );
}

export async function readShard(folder: string): Promise<ShardFile> {
  const source = await pathSource(shardPath(folder)).catch(() => {
    throw fileError(folder, `holds no ${SHARD_FILE}. Give the --out folders of finished runs that had --shard.`);
  });
  const file = (await unpack(source, 'shard', SHARD_FORMAT)).value as ShardFile;
  if (file.version !== version) {
    throw fileError(
      folder,
      `was written by alteqtl ${file.version}, and this is ${version}. Merge it with that version.`,
    );
  }
  return file;
}
