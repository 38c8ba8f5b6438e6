import { FolderOpen, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type MaterialValues, setMaterialValues, setTexture } from '../../../shared/edit/material/set-material';
import { appearance } from '../../../shared/model/appearance';
import { type Material, mapIn } from '../../../shared/model/material';
import { splitSphereMap } from '../../../shared/model/texture-path';
import { chooseTexture } from '../../actions/textures';
import { edit } from '../../state/document';
import { useTextures } from '../../state/textures';
import { ColourField } from '../../ui/ColourField';
import { NumberField } from '../../ui/NumberField';
import { Row, Section } from '../../ui/Section';
import { TextField } from '../../ui/TextField';
import { Thumbnail } from '../Swatch';

const COLOURS = { diffuse: 'Diffuse', ambient: 'Ambient', specular: 'Specular', emissive: 'Emissive' } as const;

export function MaterialDetails({ material }: { readonly material: Material }): ReactElement {
  const { specularLevel } = material;
  const { alpha, texture } = appearance(material);
  const change = (what: string, values: MaterialValues, gesture?: unknown): void =>
    edit(`Change ${what}`, (model) => setMaterialValues(model, material.id, values), gesture);
  const slots = [...new Set(['diffuse', ...material.maps.map(({ slot }) => slot)])];
  return (
    <>
      <Section title="Colours">
        {(Object.keys(COLOURS) as (keyof typeof COLOURS)[]).map((key) => {
          const colour = material[key];
          return (
            colour && (
              <Row key={key} label={COLOURS[key]}>
                <ColourField
                  label={COLOURS[key]}
                  value={colour}
                  onChange={(value, gesture) => change(`${key} colour`, { [key]: value }, gesture)}
                />
              </Row>
            )
          );
        })}
        <Row label="Alpha">
          <NumberField label="Alpha" value={alpha} min={0} max={1} onCommit={(value) => change('alpha', { alpha: value })} />
        </Row>
        <Row label="Power">
          <NumberField label="Power" value={material.power} min={0} onCommit={(power) => change('power', { power })} />
        </Row>
        {specularLevel !== undefined && (
          <Row label="Shine level">
            <NumberField
              label="Shine level"
              value={specularLevel}
              min={0}
              onCommit={(value) => change('shine level', { specularLevel: value })}
            />
          </Row>
        )}
        {specularLevel !== undefined && texture && (
          <p className="hint">In .ase, a texture takes the place of the diffuse and ambient colours.</p>
        )}
      </Section>
      {slots.map((slot) => (
        <TextureSlot key={slot} material={material} slot={slot} />
      ))}
    </>
  );
}

function TextureSlot({ material, slot }: { readonly material: Material; readonly slot: string }): ReactElement {
  const path = mapIn(material, slot)?.path ?? '';
  const { texture, sphereMap } = splitSphereMap(path);
  const state = useTextures(({ byPath }) => byPath.get(texture ?? sphereMap ?? ''));
  const title = slot === 'diffuse' ? 'Texture' : `Map: ${slot}`;
  const set = (value: string): void => edit('Change texture', (model) => setTexture(model, material.id, slot, value));
  return (
    <Section title={title}>
      <div className="cluster">
        <TextField label={`${title} path`} placeholder="None" value={path} onCommit={set} />
        <button
          type="button"
          className="button icon"
          aria-label={`Choose ${title.toLowerCase()}`}
          title="Choose an image"
          onClick={() => chooseTexture(material.id, slot)}
        >
          <FolderOpen size={15} />
        </button>
        <button
          type="button"
          className="button icon"
          aria-label={`Remove ${title.toLowerCase()}`}
          title="Remove"
          disabled={!path}
          onClick={() => set('')}
        >
          <X size={15} />
        </button>
      </div>
      {state?.status === 'ready' && (
        <div className="texture-preview">
          <Thumbnail path={texture ?? sphereMap} size={112} />
          <span className="muted">
            {state.bitmap.width} × {state.bitmap.height}
            {state.alpha !== 'opaque' && ', with alpha'}
          </span>
        </div>
      )}
      {state?.status === 'missing' && <p className="hint">This file was not found.</p>}
      {state?.status === 'unreadable' && <p className="hint">This file cannot be read: {state.reason}</p>}
    </Section>
  );
}
