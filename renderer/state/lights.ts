import { create } from 'zustand';

export const useLights = create(() => ({}));
