# mash.R FOLDER: mashr's usual steps for eQTLs, on the matrices that `alteqtl contexts` wrote. As ours, it leaves out
# extreme deconvolution.
source("bench/peers/common.R")
suppressMessages(library(mashr))
matrix_of <- function(name) as.matrix(read.delim(file.path(arguments[1], paste0("mash-", name, ".tsv")), row.names = 1))
correlation <- unname(matrix_of("correlation"))
data_of <- function(kind) {
  effects <- matrix_of(paste0(kind, "-bhat"))
  whole <- complete.cases(effects)
  mash_set_data(effects[whole, ], matrix_of(paste0(kind, "-shat"))[whole, ], V = correlation)
}
strong <- data_of("strong")
random <- data_of("random")
cat(seconds({
  learnt <- mash(random, c(cov_canonical(random), cov_pca(strong, 5)), outputlevel = 1, verbose = FALSE)
  mash(strong, g = get_fitted_g(learnt), fixg = TRUE, verbose = FALSE)
}))
