export const FOLDS = 5;
