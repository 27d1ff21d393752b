import { useMemo } from 'react';
import { isDense } from '../../engine/linkage';
import { useStudy } from '../state/study';

export function useIsDense(): boolean {
  const study = useStudy(({ loaded }) => loaded?.individuals?.study);
  return useMemo(() => study !== undefined && isDense(study), [study]);
}
