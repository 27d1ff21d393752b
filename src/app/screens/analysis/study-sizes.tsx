import type { ReactNode } from 'react';
import { useStudy } from '../../state/study';
import { sizesText } from '../../../base/words';

export function StudySizes(): ReactNode {
  const sizes = useStudy(({ study }) => study?.sizes);
  return sizes && <p className="help">{sizesText(sizes)}</p>;
}
