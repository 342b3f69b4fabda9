// Makes the package's other formats from the modules that `npm run build` has put in dist/.
import { buildCommonJS } from './formats/commonjs.js';
import { buildSingleFiles } from './formats/single-files.js';

await buildCommonJS();
await buildSingleFiles();
