import type { ReactNode } from 'react';
import { useStudy } from '../../state/study';
import { counted } from '../../study/words';

export function StudySizes(): ReactNode {
  const preparation = useStudy(({ loaded }) => loaded?.preparation);
  if (!preparation) return null;
  const { samples, variants, genes } = preparation;
  return (
    <p className="help">
      {counted(samples.length, 'sample')} · {counted(variants.length, 'variant')} · {counted(genes.length, 'gene')}
    </p>
  );
}
