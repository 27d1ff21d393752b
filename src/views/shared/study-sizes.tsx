import type { ReactNode } from 'react';
import { useStudy } from '../../state/study';
import { counted } from '../../study/words';

export function StudySizes(): ReactNode {
  const sizes = useStudy(({ loaded }) => loaded?.sizes);
  if (!sizes) return null;
  const { samples, variants, genes } = sizes;
  return (
    <p className="help">
      {counted(samples, 'sample')} · {counted(variants, 'variant')} · {counted(genes, 'gene')}
    </p>
  );
}
