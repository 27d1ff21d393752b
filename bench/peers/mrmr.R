# The ranking alone, for ten variants; the time is scaled up to all of them.
source("bench/peers/common.R")
states <- as.data.frame(lapply(as.data.frame(scale(expression)), function(z) factor((z > 0.5) - (z < -0.5))))
chosen <- round(seq(1, ncol(genotypes), length.out = 10))
rank_genes <- function(variant) {
  genes <- names(praznik::MRMR(states, factor(genotypes[, variant]), 50, threads = threads)$selection)
  data.frame(variant = colnames(genotypes)[variant], rank = seq_along(genes), gene = genes)
}
save_table(do.call(rbind, timed(lapply(chosen, rank_genes), ncol(genotypes) / length(chosen))))
