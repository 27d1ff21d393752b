// The registry of screens: a line for each analysis.
export { colocScreen } from './coloc/screen/screen';
export { compareScreen } from './compare/screen/screen';
export { contextsScreen } from './contexts/screen/screen';
export { enrichScreen } from './enrich/screen/screen';
export { epistasisScreen } from './epistasis/screen/screen';
export { hotspotsScreen } from './hotspots/screen/screen';
export { lassoScreen } from './lasso/screen/screen';
export { mediateScreen } from './mediate/screen/screen';
export { mrmrScreen } from './mrmr/screen/screen';
export { scanScreens } from './scan/screen/screen';
export { setsScreen } from './sets/screen/screen';
export { traitsScreen } from './traits/screen/screen';
