import { serveDecoders } from '../../engine/formats/decode-pool.ts';

serveDecoders();
