import { useMemo } from 'react';
import { type Density } from '../../engine/joint/density';
import { isWhole } from '../../study/study';
import { useStudy } from '../state/study';
import { densityFor } from '../state/usual';
import { useRequest } from './use-request';

/** Of the study's genotypes. Undefined until they have been looked at, or without them. */
export function useDensity(): Density | undefined {
  const study = useStudy((state) => state.study);
  return useRequest(useMemo(() => (isWhole(study) ? () => densityFor(study) : undefined), [study])).value;
}
