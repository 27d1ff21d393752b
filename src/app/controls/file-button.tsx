import { type ReactElement, useRef } from 'react';

interface Props {
  label: string;
  look?: 'primary' | 'quiet';
  onFiles: (files: File[]) => void;
}

export function FileButton({ label, look, onFiles }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={look} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // So that the same file, once mended, can be chosen again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
