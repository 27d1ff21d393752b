source("bench/peers/common.R")
library(susieR)
sets_of <- function(gene) {
  sets <- susie(genotypes, expression[, gene])$sets$cs
  members <- vapply(sets, function(set) paste(colnames(genotypes)[sort(set)], collapse = " "), "")
  data.frame(gene = rep(gene, length(members)), members)
}
save_table(do.call(rbind, timed(parallel::mclapply(colnames(expression), sets_of, mc.cores = threads))))
