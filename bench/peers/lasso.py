"""Cross-validation on our folds, then 100 random-start fits of each gene that has a model. Prints its seconds."""
import json
import sys
import time
import warnings

import numpy as np
from sklearn.linear_model import Lasso, LassoCV

out, genotypes, expression, folds_path, *covariates = sys.argv[1:]
warnings.simplefilter("ignore")


def read(path):
    cells = np.loadtxt(path, dtype=str, skiprows=1)
    return cells[:, 0], cells[:, 1:].astype(float).T


def standardised(path):
    """With any covariates projected out, which is not timed."""
    names, values = read(path)
    held = np.column_stack([np.ones(len(values)), *(read(own)[1] for own in covariates)])
    values = values - held @ np.linalg.lstsq(held, values, rcond=None)[0]
    return names, np.asfortranarray(values / values.std(0)), values.std(0)


_, X, _ = standardised(genotypes)
genes, Y, deviations = standardised(expression)
with open(folds_path) as file:
    folds = np.array(json.load(file))


def fit(gene):
    y = Y[:, gene]
    grid = np.abs(X.T @ y).max() / len(y) * np.geomspace(1, 0.05, 30)
    splits = [(np.flatnonzero(folds[gene] != k), np.flatnonzero(folds[gene] == k)) for k in range(5)]
    errors = LassoCV(alphas=grid, cv=splits).fit(X, y).mse_path_ @ np.bincount(folds[gene])
    if errors.argmin() == 0:
        return "NA"
    random = np.random.RandomState(gene)
    # tol is the duality gap as a share of |y|², which is twice f(0).
    model = Lasso(grid[errors.argmin()], fit_intercept=False, tol=0.005, selection="random", warm_start=True, random_state=random, copy_X=False)
    weights = []
    for _ in range(100):
        model.coef_ = random.uniform(-1, 1, X.shape[1])
        weights.append(model.fit(X, y, check_input=False).coef_.copy())
    weights = np.array(weights)
    np.corrcoef(weights[:, (weights != 0).mean(0) > 0.05].T)
    return model.alpha * deviations[gene]


started = time.perf_counter()
lambdas = [fit(gene) for gene in range(len(folds))]
print(time.perf_counter() - started)
with open(out, "w") as file:
    file.write("gene\tlambda\n" + "".join(f"{gene}\t{value}\n" for gene, value in zip(genes, lambdas)))
