import { type ReactElement, useState } from 'react';
import { explain } from '../../base/input-error';
import { type Setting, parseNamed } from '../../base/setting';

interface Props<Value> {
  id: string;
  setting: Setting<Value>;
  value: Value;
  placeholder?: string;
  onChange: (value: Value) => void;
}

/** A box whose text takes effect on Enter or on leaving it. Until refused text is mended, its form cannot be sent. */
export function SettingInput<Value>({ id, setting, value, placeholder, onChange }: Props<Value>): ReactElement {
  const formatted = setting.format(value);
  const [draft, setDraft] = useState<{ over: string; text: string; problem?: string }>();
  // Else a refused text would come back when Undo returned to the value that it was typed over.
  if (draft && draft.over !== formatted) setDraft(undefined);
  const current = draft?.over === formatted ? draft : undefined;

  function commit(): void {
    if (!current) return;
    try {
      onChange(parseNamed(setting, 'This', current.text));
      setDraft(undefined);
    } catch (error) {
      setDraft({ ...current, problem: explain(error) });
    }
  }

  return (
    <>
      <input
        id={id}
        ref={(input) => input?.setCustomValidity(current?.problem ?? '')}
        type="text"
        spellCheck={false}
        autoComplete="off"
        className={setting.range && !placeholder ? 'short' : undefined}
        value={current?.text ?? formatted}
        placeholder={placeholder}
        aria-invalid={current?.problem !== undefined}
        aria-describedby={`${id}-help`}
        onChange={({ target }) => setDraft({ over: formatted, text: target.value })}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          commit();
        }}
      />
      {current?.problem && (
        <p className="field-problem" role="alert">
          {current.problem}
        </p>
      )}
    </>
  );
}
