// Makes the package's other formats beside the modules that `npm run build` has put in dist/.
import { buildCommonJS } from './formats/commonjs.js';
import { buildSingleFiles } from './formats/single-files.js';

buildCommonJS();
await buildSingleFiles();
