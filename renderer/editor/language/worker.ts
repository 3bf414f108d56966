import { expose } from 'comlink';
import * as service from '../../../engine/compiler/language/service.ts';

expose({ ...service });
